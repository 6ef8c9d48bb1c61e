// LOADS loads a turn from local memory, `stride` words from the neighbour's; see lab_banks.ptx.
kernel void lab_banks(global float *result, uint turns, float c, uint stride) {
    volatile local float words[${WORDS}];
    for (uint word = get_local_id(0); word < ${WORDS}; word += get_local_size(0))
        words[word] = (float)word + c;
    barrier(CLK_LOCAL_MEM_FENCE);

    volatile local float *own = words + get_local_id(0) % 32 * stride;
    float sum = 0;
#pragma unroll 1
    for (; turns > 0; turns--) {
#for i LOADS
        sum += own[${i}];
#end
    }
    if (get_global_id(0) == get_global_size(0) - 1 || sum == -0x1p100f)
        *result = sum;
}
