file: [transpose.cu, transpose.cl]
kernel: transpose
define: {SIDE: 8192}
params:
  TILE: [32, 16, 64]
  ROWS: [8, 2, 4, 16]
  PAD: [1, 0]
threads: TILE x ROWS
grid: SIDE / TILE x SIDE / TILE
args:
  - i32=SIDE
  - in:f32:SIDE*SIDE
  - out:f32:SIDE*SIDE
bytes: 8 * SIDE * SIDE
