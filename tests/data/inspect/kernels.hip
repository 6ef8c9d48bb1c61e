// Needs no ROCm: compile with -nogpuinc -nogpulib.
#define KERNEL extern "C" __attribute__((global))
#define BOUNDS(low, high) __attribute__((amdgpu_flat_work_group_size(low, high)))
#define ITEM __builtin_amdgcn_workitem_id_x()

KERNEL BOUNDS(1, 256) void tiled(float *out) {
    __attribute__((shared)) float tile[6000];
    tile[ITEM] = out[ITEM];
    __builtin_amdgcn_s_barrier();
    out[ITEM] = tile[5999 - ITEM];
}

KERNEL BOUNDS(1, 256) void wide(float *out) {
    asm volatile("" ::: "v69");
#if defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__)
    asm volatile("" ::: "a31");
#endif
    out[ITEM] = 1;
}

KERNEL BOUNDS(1, 1024) void spilling(float *out, int n) {
    float sum[140];
#pragma unroll
    for (int i = 0; i < 140; i++)
        sum[i] = out[i * ITEM];
#pragma unroll 1
    for (int k = 0; k < n; k++)
#pragma unroll
        for (int i = 0; i < 140; i++)
            sum[i] *= sum[(i + 1) % 140];
#pragma unroll
    for (int i = 0; i < 140; i++)
        out[i * ITEM] = sum[i];
}
