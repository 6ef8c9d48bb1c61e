// Histogram: each block counts in shared memory, and then adds its bins to the whole.
__global__ void histogram(int n, const unsigned *keys, unsigned *counts) {
    __shared__ unsigned bins[BINS];
    for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        bins[bin] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[keys[i]], 1);
    __syncthreads();
    for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        if (bins[bin] > 0)
            atomicAdd(&counts[bin], bins[bin]);
}
