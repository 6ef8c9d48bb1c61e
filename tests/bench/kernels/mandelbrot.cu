// Threads of one warp leave the loop at different times.
__global__ void mandelbrot(int side, int *steps) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= side || row >= side)
        return;
    float a = 3.0f * column / side - 2, b = 3.0f * row / side - 1.5f, x = 0, y = 0;
    int step = 0;
    for (; step < 256 && x * x + y * y < 4; step++) {
        float next = x * x - y * y + a;
        y = 2 * x * y + b;
        x = next;
    }
    steps[row * side + column] = step;
}
