file: [matmul.cu, matmul.cl]
kernel: scale
define: {SIDE: 2048}
params:
  BLOCK: [16, 8, 32]
  WORK: [4, 2, 8]
  DEPTH: [16, 8]
threads: BLOCK x BLOCK
size: SIDE / WORK x SIDE / WORK
args:
  - i32=SIDE
  - in:f32:SIDE*SIDE
  - in:f32:SIDE*SIDE
  - out:f32:SIDE*SIDE
flops: 2 * SIDE * SIDE * SIDE
bytes: 12 * SIDE * SIDE
