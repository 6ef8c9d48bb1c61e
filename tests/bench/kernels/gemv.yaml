file: gemv.cu
kernel: gemv
define: {ROWS: 32768, COLUMNS: 1024}
size: 32 * ROWS
args: [i32=ROWS, i32=COLUMNS, "in:f32:ROWS*COLUMNS", "in:f32:COLUMNS", "out:f32:ROWS"]
