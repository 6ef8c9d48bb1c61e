// One kernel for each way that resources are recorded.
extern "C" __global__ void plain(float *out) { out[threadIdx.x] = 1; }

extern "C" __global__ void fixed_shared(float *out) {
    __shared__ float tile[1024];
    tile[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = tile[1023 - threadIdx.x];
}

extern "C" __global__ void small_shared(float *out) {
    __shared__ float tile[25];
    tile[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = tile[24 - threadIdx.x];
}

extern "C" __global__ void dynamic_shared(float *out) {
    extern __shared__ float part[];
    part[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = part[threadIdx.x ^ 1];
}

extern "C" __global__ void named_barriers(float *out) {
    out[threadIdx.x] = 1;
    asm volatile("bar.sync 5, 64;");
    out[threadIdx.x] += out[threadIdx.x ^ 1];
}

extern "C" __global__ void local_array(float *out, int n) {
    float values[32];
    for (int i = 0; i < 32; i++)
        values[i] = out[i];
    values[n & 31] = 0;
    out[threadIdx.x] = values[threadIdx.x % 32];
}

template <int N> __global__ void __launch_bounds__(1024, 2) spilling(float *out, int n) {
    float sum[N];
    for (int i = 0; i < N; i++)
        sum[i] = out[i];
#pragma unroll 1
    for (int k = 0; k < n; k++)
        for (int i = 0; i < N; i++)
            sum[i] = sum[i] * sum[(i + 1) % N] + out[k];
    for (int i = 0; i < N; i++)
        out[i] = sum[i];
}
template __global__ void spilling<40>(float *, int);

__device__ __noinline__ float pick(const float *in, int n) {
    float values[16];
    for (int i = 0; i < 16; i++)
        values[i] = in[i];
    return values[n % 16];
}

extern "C" __global__ void caller(float *out, int n) { out[threadIdx.x] = pick(out, n); }
