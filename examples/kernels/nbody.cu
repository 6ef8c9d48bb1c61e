// N-body: every body pulls every other. A block stages one body a thread in dynamic shared memory.
constexpr int unrolled = UNROLL;

__global__ void nbody(int n, const float4 *bodies, float4 *pulls) {
    extern __shared__ float4 staged[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 self = bodies[min(i, n - 1)];
    float4 pull = make_float4(0, 0, 0, 0);
    for (int first = 0; first < n; first += blockDim.x) {
        int count = min((int)blockDim.x, n - first);
        if (threadIdx.x < count)
            staged[threadIdx.x] = bodies[first + threadIdx.x];
        __syncthreads();
#pragma unroll unrolled
        for (int j = 0; j < count; j++) {
            float4 other = staged[j];
            float x = other.x - self.x, y = other.y - self.y, z = other.z - self.z;
            float nearness = rsqrtf(x * x + y * y + z * z + 1e-4f);
            float strength = other.w * nearness * nearness * nearness;
            pull.x += strength * x;
            pull.y += strength * y;
            pull.z += strength * z;
        }
        __syncthreads();
    }
    if (i < n)
        pulls[i] = pull;
}
