// Fills a buffer with numbers from -1 to 1 that no memory can compress, and the host can work out again.
kernel void fill(global float *data, uint first) {
    first += get_group_id(0) * ${PER_BLOCK} + get_local_id(0);
    for (uint i = 0; i < ${PER_THREAD}; i++) {
        uint index = first + i * ${THREADS};
        uint bits = index * 2654435761u;
        data[index] = (float)(int)((bits ^ bits >> 15) * 2246822519u) * 0x1p-31f;
    }
}
