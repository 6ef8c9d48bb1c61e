file: options.cu
kernel: options
define: {COUNT: 16777216}
size: COUNT
args: [i32=COUNT, "in:f32:COUNT", "in:f32:COUNT", "out:f32:COUNT"]
