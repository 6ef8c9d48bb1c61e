// Sets the flag if two buffers differ. Words that as floats lie within the tolerance count as the same.
kernel void differs(global const int4 *found, global const int4 *expected, ulong vectors, float tolerance,
                    global uint *flag) {
    size_t index = get_global_id(0);
    if (index >= vectors)
        return;
    int4 a = found[index];
    int4 b = expected[index];
    if (any((a != b) & !(fabs(as_float4(a) - as_float4(b)) < tolerance * fabs(as_float4(b)))))
        *flag = 1;
}
