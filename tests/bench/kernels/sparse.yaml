file: sparse.cu
kernel: sparse
define: {ROWS: 2097152, WIDTH: 16}
size: ROWS
args:
  - i32=ROWS
  - in:i32:ROWS*WIDTH:random=ROWS
  - in:f32:ROWS*WIDTH
  - in:f32:ROWS
  - out:f32:ROWS
waves: 1
