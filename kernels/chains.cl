// The arithmetic roof: independent chains of x = x * x + c, on vectors where the device is a CPU.
//
// With c = -1.9 the map is chaotic and bounded, so the bits stay random and one wrong step shows in the
// result. The expression is left for the compiler to fuse, since fma() is a slow call on some devices.
#pragma OPENCL FP_CONTRACT ON
#when DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#end

typedef ${SCALAR} scalar;
typedef ${SCALAR}${LANES_SUFFIX} lanes;

kernel void chains(global lanes *results, uint turns, scalar constant_term) {
    uint first = get_global_id(0) * ${CHAINS*LANES};
    lanes c = constant_term;
#for i CHAINS
    lanes x${i} = (lanes)(
#for lane LANES
#when lane
        ,
#end
        (scalar)(int)((first + ${i*LANES+lane+1}) * 2654435761u) * (scalar)0x1p-31f
#end
    );
#end

#pragma unroll 1
    for (uint turn = 0; turn < turns; turn++) {
#for step STEPS
#for i CHAINS
        x${i} = x${i} * x${i} + c;
#end
#end
    }

    lanes sum = 0;
#for i CHAINS
    sum += x${i};
#end
    results[get_global_id(0)] = sum;
}
