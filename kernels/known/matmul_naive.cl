// c = a b for N x N matrices, one element a work-item and 8 x 32 a group, with two loads for each multiply-add.
kernel void matmul_naive(global float *a, uint part, uint first_block) {
    global float *b = a + part, *c = b + part;
    uint block = first_block + get_group_id(0);
    size_t row = block / ${BLOCKS_ACROSS} * 8 + get_local_id(0) / 32;
    size_t column = block % ${BLOCKS_ACROSS} * 32 + get_local_id(0) % 32;
    float sum = 0;
    for (size_t k = 0; k < ${N}; k++)
        sum += a[row * ${N} + k] * b[k * ${N} + column];
    c[row * ${N} + column] = sum;
}
