// Tiled matrix product. BLOCK x BLOCK work-items each work out WORK x WORK results; the side is a multiple of
// BLOCK * WORK and of DEPTH.
#define TILE (BLOCK * WORK)

kernel void matmul(int side, global const float *a, global const float *b, global float *c) {
    local float a_tile[TILE][DEPTH];
    local float b_tile[DEPTH][TILE];
    int top = get_group_id(1) * TILE;
    int left = get_group_id(0) * TILE;
    float sum[WORK][WORK] = {{0}};
    for (int start = 0; start < side; start += DEPTH) {
        for (int i = get_local_id(1) * BLOCK + get_local_id(0); i < TILE * DEPTH; i += BLOCK * BLOCK) {
            a_tile[i / DEPTH][i % DEPTH] = a[(top + i / DEPTH) * side + start + i % DEPTH];
            b_tile[i / TILE][i % TILE] = b[(start + i / TILE) * side + left + i % TILE];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < DEPTH; k++)
            for (int y = 0; y < WORK; y++)
                for (int x = 0; x < WORK; x++)
                    sum[y][x] += a_tile[get_local_id(1) + y * BLOCK][k] * b_tile[k][get_local_id(0) + x * BLOCK];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int y = 0; y < WORK; y++)
        for (int x = 0; x < WORK; x++)
            c[(top + get_local_id(1) + y * BLOCK) * side + left + get_local_id(0) + x * BLOCK] = sum[y][x];
}
