file: [solve.cu, solve.cl]
kernel: solve
define: {SYSTEMS: 1048576, ORDER: 10}
size: SYSTEMS
args:
  - i32=SYSTEMS
  - in:f32:SYSTEMS*ORDER*(ORDER+1)
  - out:f32:SYSTEMS*ORDER
flops: SYSTEMS * ORDER * (ORDER + 1) * (2 * ORDER - 1) / 2
bytes: 4 * SYSTEMS * ORDER * (ORDER + 2)
