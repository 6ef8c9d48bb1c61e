file: [saxpy.cu, saxpy.cl]
kernel: saxpy
define: {COUNT: 67108864}
size: COUNT
args:
  - i32=COUNT
  - f32=2
  - in:f32:COUNT
  - inout:f32:COUNT
flops: 2 * COUNT
bytes: 12 * COUNT
