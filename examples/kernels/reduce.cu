// Reduction: a grid-stride sum, a tree in dynamic shared memory, and one atomic a block.
template <typename T> __global__ void reduce(int n, const T *values, T *total) {
    extern __shared__ T partial[];
    T sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += values[i];
    partial[threadIdx.x] = sum;
    for (int live = blockDim.x; live > 1; live = (live + 1) / 2) {
        __syncthreads();
        if (threadIdx.x < live / 2)
            partial[threadIdx.x] += partial[threadIdx.x + (live + 1) / 2];
    }
    if (threadIdx.x == 0)
        atomicAdd(total, partial[0]);
}
