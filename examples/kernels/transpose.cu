// Transpose through a TILE x TILE tile, by TILE x ROWS threads. PAD = 1 avoids bank conflicts.
__global__ void transpose(int side, const float *from, float *to) {
    __shared__ float tile[TILE][TILE + PAD];
    int left = blockIdx.x * TILE;
    int top = blockIdx.y * TILE;
    int x = threadIdx.x;
    for (int step = 0; step < TILE; step += ROWS) {
        int y = threadIdx.y + step;
        if (left + x < side && top + y < side)
            tile[y][x] = from[(top + y) * side + left + x];
    }
    __syncthreads();
    for (int step = 0; step < TILE; step += ROWS) {
        int y = threadIdx.y + step;
        if (top + x < side && left + y < side)
            to[(left + y) * side + top + x] = tile[x][y];
    }
}
