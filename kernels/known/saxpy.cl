// b = 0.5 * a + b, four floats a work-item.
kernel void saxpy(global float4 *data, uint part, uint first_block) {
    global float4 *a = data + first_block * 256 + get_global_id(0), *b = a + part / 4;
    *b = 0.5f * *a + *b;
}
