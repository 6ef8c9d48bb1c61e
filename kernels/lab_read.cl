// LOADS independent loads of LANES floats a turn, and FMAS multiply-adds on each; see lab_read.ptx.
#pragma OPENCL FP_CONTRACT ON

#when VECTOR
typedef float4 lanes;
#end
#unless VECTOR
typedef float lanes;
#end

kernel void lab_read(global float *restrict result, uint turns, float c, uint thread_step, uint block_step,
                     uint load_step, uint first, uint mask, uint zero, global const lanes *restrict data) {
    uint index = first + (uint)get_group_id(0) * block_step + (uint)get_local_id(0) * thread_step;
    lanes sum = 0;

#pragma unroll 1
    for (; turns > 0; turns--) {
#for i LOADS
        lanes x${i} = data[index & mask];
        index += load_step;
#end
#when CHASE
        index += as_uint(((float4)(x0)).x) * zero;
#end
#for step FMAS
#for i LOADS
        x${i} = x${i} * x${i} + c;
#end
#end
#for i LOADS
#when i
        x0 += x${i};
#end
#end
        sum += x0;
    }

#when VECTOR
    float total = sum.x + sum.y + sum.z + sum.w;
#end
#unless VECTOR
    float total = sum;
#end
    if (get_global_id(0) == get_global_size(0) - 1 || total == -0x1p100f)
        *result = total;
}
