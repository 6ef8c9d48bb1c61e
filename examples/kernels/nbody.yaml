file: [nbody.cu, nbody.cl]
kernel: nbody
define: {BODIES: 32768}
params:
  UNROLL: [8, 1]
size: BODIES
args:
  - i32=BODIES
  - in:f32:4*BODIES
  - out:f32:4*BODIES
smem-per-thread: 16
threads: [256, 32, 64, 96, 128, 160, 192, 224, 320, 384, 512, 640, 768, 1024]
carveout: none
flops: 19 * BODIES * BODIES
bytes: 32 * BODIES
