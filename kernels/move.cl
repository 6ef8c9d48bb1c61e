// Memory roofs that store. The data is three parts a, b and c of `part` vectors each, and by the number of
// parts read, c = random bits (write), c = a (copy) or c = a + scale * b (triad).
#pragma OPENCL FP_CONTRACT ON

typedef float${LANES} lanes;

// An ordinary store makes a CPU read the line first.
#define STORE(value, to) (*(to) = (value))
#if ${CPU} && defined(__clang__)
#undef STORE
#define STORE(value, to) __builtin_nontemporal_store(value, to)
#endif

kernel void move(global lanes *data, uint part, uint first_tile, float scale) {
    uint vector = (first_tile + (uint)get_group_id(0)) * ${TURNS*VECTORS*THREADS} + get_local_id(0);
    for (uint turn = 0; turn < ${TURNS}; turn++, vector += ${VECTORS*THREADS}) {
        global lanes *a = data + vector, *b = a + part, *c = b + part;
#for i VECTORS
#unless READS
        lanes x${i} = as_float${LANES}(((vector + ${i*THREADS}) * ${LANES} + (uint${LANES})(0
#for lane LANES
#when lane
            , ${lane}
#end
#end
        )) * 2654435761u);
#end
#when READS
        lanes x${i} = a[${i*THREADS}];
#end
#when TRIAD
        x${i} = scale * b[${i*THREADS}] + x${i};
#end
#end
#for i VECTORS
        STORE(x${i}, c + ${i*THREADS});
#end
    }
}
