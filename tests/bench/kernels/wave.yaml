file: wave.cu
kernel: wave
define: {SIDE: 320}
size: SIDE x SIDE x SIDE
args:
  - i32=SIDE
  - in:f64:SIDE*SIDE*SIDE
  - inout:f64:SIDE*SIDE*SIDE
regs: none
