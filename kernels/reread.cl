// Reads round and round a working set of `pages` pages of 4 KiB. A work-group takes the next `turns` x LOADS
// pages, so the groups sweep the set in order and no compute unit keeps a part of it to itself.
//
// One work-item of each of the last KEPT groups stores its sum; the others would if theirs were `never`.
typedef uint${LANES} lanes;

kernel void reread(global const lanes *restrict data, global uint *restrict sums, uint first, uint pages, uint turns, uint never) {
    uint page = (first + (uint)get_group_id(0) * turns * ${LOADS}) % pages;
    data += get_local_id(0);
    lanes sum = 0;

#pragma unroll 1
    for (uint turn = 0; turn < turns; turn++) {
#for i LOADS
        global const lanes *at${i} = data + (size_t)page * ${PER_THREAD*THREADS};
        page = min(page + 1, page + 1 - pages);
#end
        for (uint step = 0; step < ${PER_THREAD*THREADS}; step += ${THREADS}) {
#for i LOADS
            sum += at${i}[step];
#end
        }
    }

    union {
        lanes all;
        uint lane[${LANES}];
    } parts = {sum};
    uint total = 0;
#for lane LANES
    total += parts.lane[${lane}];
#end
    if (total == never)
        sums[${KEPT}] = total;
    uint later = get_num_groups(0) - get_group_id(0) - 1;
    if (later < ${KEPT} && get_local_id(0) == later % ${THREADS})
        sums[later] = total;
}
