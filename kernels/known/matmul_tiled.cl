// c = a b for N x N matrices, 4 x 4 elements a work-item and 64 x 64 a group, through tiles 16 deep in local memory.
kernel void matmul_tiled(global float4 *a, uint part, uint first_block) {
    local float4 a_tile[64 * 4], b_tile[16 * 16];
    const uint pitch = ${N} / 4;
    uint block = first_block + get_group_id(0), item = get_local_id(0);
    uint top = block / ${BLOCKS_ACROSS} * 64, left = block % ${BLOCKS_ACROSS} * 16;
    uint down = item / 16, across = item % 16;
    global float4 *b = a + part / 4 + left + across, *c = b + part / 4 + (top + down * 4) * pitch;
    float4 sum0 = 0, sum1 = 0, sum2 = 0, sum3 = 0;
    for (uint k = 0; k < ${N}; k += 16) {
        a_tile[item] = a[(top + item / 4) * pitch + k / 4 + item % 4];
        b_tile[item] = b[(k + down) * pitch];
        barrier(CLK_LOCAL_MEM_FENCE);
#for quad 4
#for row 4
#for step 4
        sum${row} += a_tile[down * 16 + ${row*4+quad}].s${step} * b_tile[${quad*64+step*16} + across];
#end
#end
#end
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#for row 4
    c[${row} * pitch] = sum${row};
#end
}
