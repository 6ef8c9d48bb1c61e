file: [reduce.cu, reduce.cl]
kernel: scale
define: {COUNT: 134217728}
size: COUNT
args:
  - i32=COUNT
  - in:f32:COUNT
  - out:f32:1
smem-per-thread: 4
grid-stride: true
carveout: none
# The order of the additions differs from launch to launch.
tolerance: 1e-3
flops: COUNT
bytes: 4 * COUNT
