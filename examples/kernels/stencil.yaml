file: [stencil.cu, stencil.cl]
kernel: stencil
define: {SIDE: 8192}
size: SIDE x SIDE
args:
  - i32=SIDE
  - in:f32:SIDE*SIDE
  - out:f32:SIDE*SIDE
flops: 6 * SIDE * SIDE
bytes: 8 * SIDE * SIDE
