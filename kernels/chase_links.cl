// Links `lines` cache lines into one cycle, in the order of a full-period congruential generator, which no
// prefetcher follows. It counts modulo a power of two, and steps over the numbers that are too large.
kernel void chase_links(global char *chain, uint first, uint lines, uint mask) {
    uint line = first + get_global_id(0);
    if (line >= lines)
        return;
    uint next = line;
    do
        next = (next * ${MULTIPLIER}u + ${INCREMENT}u) & mask;
    while (next >= lines);
    *(global ulong *)(chain + (ulong)line * ${LINE}) = (ulong)next * ${LINE};
}
