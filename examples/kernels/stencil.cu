// 2-D stencil: one step of heat diffusion over five points.
__global__ void stencil(int side, const float *now, float *next) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= side - 1 || y >= side - 1)
        return;
    int i = y * side + x;
    next[i] = 0.6f * now[i] + 0.1f * (now[i - 1] + now[i + 1] + now[i - side] + now[i + side]);
}
