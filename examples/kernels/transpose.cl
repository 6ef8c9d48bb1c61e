// Transpose through a TILE x TILE tile, by TILE x ROWS work-items. PAD = 1 avoids bank conflicts.
kernel void transpose(int side, global const float *from, global float *to) {
    local float tile[TILE][TILE + PAD];
    int left = get_group_id(0) * TILE;
    int top = get_group_id(1) * TILE;
    int x = get_local_id(0);
    for (int step = 0; step < TILE; step += ROWS) {
        int y = get_local_id(1) + step;
        if (left + x < side && top + y < side)
            tile[y][x] = from[(top + y) * side + left + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 0; step < TILE; step += ROWS) {
        int y = get_local_id(1) + step;
        if (top + x < side && left + y < side)
            to[(left + y) * side + top + x] = tile[x][y];
    }
}
