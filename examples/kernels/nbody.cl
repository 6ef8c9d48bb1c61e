// N-body: every body pulls every other. A work-group stages one body a work-item in local memory.
kernel void nbody(int n, global const float4 *bodies, global float4 *pulls, local float4 *staged) {
    int i = get_global_id(0);
    float4 self = bodies[min(i, n - 1)];
    float4 pull = (float4)(0, 0, 0, 0);
    for (int first = 0; first < n; first += get_local_size(0)) {
        int count = min((int)get_local_size(0), n - first);
        if (get_local_id(0) < count)
            staged[get_local_id(0)] = bodies[first + get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll UNROLL
        for (int j = 0; j < count; j++) {
            float4 other = staged[j];
            float x = other.x - self.x, y = other.y - self.y, z = other.z - self.z;
            float nearness = rsqrt(x * x + y * y + z * z + 1e-4f);
            float strength = other.w * nearness * nearness * nearness;
            pull.x += strength * x;
            pull.y += strength * y;
            pull.z += strength * z;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n)
        pulls[i] = pull;
}
