file: mandelbrot.cu
kernel: mandelbrot
define: {SIDE: 4096}
size: SIDE x SIDE
args:
  - i32=SIDE
  - out:i32:SIDE*SIDE
