// Reduction: a grid-stride sum, a tree in local memory, and one atomic a work-group.
// OpenCL 1.2 has no atomic addition of floats, so it retries a compare-and-swap.
kernel void reduce(int n, global const float *values, global float *total, local float *partial) {
    int lane = get_local_id(0);
    float sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += values[i];
    partial[lane] = sum;
    for (int live = get_local_size(0); live > 1; live = (live + 1) / 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < live / 2)
            partial[lane] += partial[lane + (live + 1) / 2];
    }
    if (lane != 0)
        return;
    for (int seen = 0, expected = 1; seen != expected;) {
        expected = seen;
        seen = atomic_cmpxchg((volatile global int *)total, expected, as_int(as_float(expected) + partial[0]));
    }
}
