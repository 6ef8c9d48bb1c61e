// c = the mean of each point of a and its four neighbours, four points a work-item. Rows are WIDTH long, and
// each runs on into the next, so there are no edges; c starts at the second row of a.
kernel void stencil(global float4 *data, uint part, uint first_block) {
    global float4 *up = data + first_block * 256 + get_global_id(0), *row = up + ${WIDTH} / 4;
    float4 centre = *row;
    float4 left = (float4)(((global float *)row)[-1], centre.xyz);
    float4 right = (float4)(centre.yzw, ((global float *)row)[4]);
    up[part / 2] = (*up + row[${WIDTH} / 4] + left + centre + right) * 0.2f;
}
