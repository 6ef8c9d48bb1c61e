// c[block] = the sum of 8,192 floats of a: 32 for each work-item, then a tree in local memory.
kernel void reduction(global float *data, uint part, uint first_block) {
    local float sums[256];
    uint block = first_block + get_group_id(0), item = get_local_id(0);
    global const float4 *a = (global const float4 *)data + block * 2048 + item;
    float4 sum = a[0];
#for load 7
    sum += a[${load*256+256}];
#end
    sums[item] = sum.x + sum.y + sum.z + sum.w;
    for (uint reach = 128; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < reach)
            sums[item] += sums[item + reach];
    }
    if (item == 0)
        data[2 * (size_t)part + block] = sums[0];
}
