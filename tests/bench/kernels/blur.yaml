file: blur.cu
kernel: blur
define: {SIDE: 4096}
size: SIDE x SIDE
args: [i32=SIDE, "in:f32:25", "in:f32:SIDE*SIDE", "out:f32:SIDE*SIDE"]
