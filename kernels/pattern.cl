// Writes a pattern over 8-byte words, or, if CHECK, counts the words that differ from it and lists the first
// LISTED. Word w of the tested memory holds (x ^ x >> 29) ^ mask, where x = w * scale.
kernel void pattern(global ulong *data, global ulong *report, ulong base, uint first, ulong scale, ulong mask) {
    first += get_group_id(0) * ${PER_THREAD*THREADS} + get_local_id(0);
    for (uint turn = 0; turn < ${PER_THREAD}; turn++) {
        uint index = first + turn * ${THREADS};
        ulong x = (base + index) * scale;
        ulong wanted = x ^ x >> 29 ^ mask;
#unless CHECK
        data[index] = wanted;
#end
#when CHECK
        ulong found = data[index];
        if (found != wanted) {
            uint slot = atomic_inc((global uint *)report);
            if (slot < ${LISTED}) {
                report[2 * slot + 1] = base + index;
                report[2 * slot + 2] = found;
            }
        }
#end
    }
}
