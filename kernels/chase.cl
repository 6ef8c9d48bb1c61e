// One work-item follows a chain, each load waiting for the last. It starts at the offset in `cursor` and leaves
// its last offset there. A buffer may move between launches, so links are offsets, which cost an addition.
kernel void chase(global const char *restrict chain, global ulong *restrict cursor, uint turns) {
    // The id is 0; it keeps the loads off AMD's scalar cache.
    ulong at = cursor[get_global_id(0)];
#pragma unroll 1
    for (uint turn = 0; turn < turns; turn++) {
#for step STEPS
        at = *(global const ulong *)(chain + at);
#end
    }
    *cursor = at;
}
