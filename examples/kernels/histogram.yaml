file: [histogram.cu, histogram.cl]
kernel: histogram
define: {COUNT: 67108864, BINS: 1024}
size: COUNT
args:
  - i32=COUNT
  - in:u32:COUNT:random=BINS
  - out:u32:BINS
grid-stride: true
carveout: none
bytes: 4 * COUNT
