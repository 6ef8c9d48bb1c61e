// Tiled matrix product. BLOCK x BLOCK threads each work out WORK x WORK results; the side is a multiple of
// BLOCK * WORK and of DEPTH.
#define TILE (BLOCK * WORK)

__global__ void matmul(int side, const float *a, const float *b, float *c) {
    __shared__ float a_tile[TILE][DEPTH];
    __shared__ float b_tile[DEPTH][TILE];
    int top = blockIdx.y * TILE;
    int left = blockIdx.x * TILE;
    float sum[WORK][WORK] = {};
    for (int start = 0; start < side; start += DEPTH) {
        for (int i = threadIdx.y * BLOCK + threadIdx.x; i < TILE * DEPTH; i += BLOCK * BLOCK) {
            a_tile[i / DEPTH][i % DEPTH] = a[(top + i / DEPTH) * side + start + i % DEPTH];
            b_tile[i / TILE][i % TILE] = b[(start + i / TILE) * side + left + i % TILE];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < DEPTH; k++)
            for (int y = 0; y < WORK; y++)
                for (int x = 0; x < WORK; x++)
                    sum[y][x] += a_tile[threadIdx.y + y * BLOCK][k] * b_tile[k][threadIdx.x + x * BLOCK];
        __syncthreads();
    }
    for (int y = 0; y < WORK; y++)
        for (int x = 0; x < WORK; x++)
            c[(top + threadIdx.y + y * BLOCK) * side + left + threadIdx.x + x * BLOCK] = sum[y][x];
}
