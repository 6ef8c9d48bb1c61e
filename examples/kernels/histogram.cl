// Histogram: each work-group counts in local memory, and then adds its bins to the whole.
kernel void histogram(int n, global const unsigned *keys, global unsigned *counts) {
    local unsigned bins[BINS];
    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_add(&bins[keys[i]], 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        if (bins[bin] > 0)
            atomic_add(&counts[bin], bins[bin]);
}
