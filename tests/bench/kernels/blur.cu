// A 5 x 5 convolution, with the edges clamped.
__global__ void blur(int side, const float *weights, const float *from, float *to) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= side || y >= side)
        return;
    float sum = 0;
    for (int down = -2; down <= 2; down++)
        for (int across = -2; across <= 2; across++)
            sum += weights[5 * down + across + 12] *
                   from[min(max(y + down, 0), side - 1) * side + min(max(x + across, 0), side - 1)];
    to[y * side + x] = sum;
}
