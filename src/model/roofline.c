#include "model/roofline.h"

#include <stddef.h>

const char *const ROOF_NAMES[ROOF_COUNT + 1] = {"fp32",
                                                "fp64",
                                                "fp16",
                                                "bf16",
                                                "int32",
                                                "tensor_fp16",
                                                "tensor_fp16_fp32acc",
                                                "tensor_bf16",
                                                "tensor_tf32",
                                                "tensor_fp32",
                                                "tensor_fp8",
                                                "tensor_int8",
                                                "tensor_fp4",
                                                "tensor_fp64",
                                                "dram",
                                                "l2",
                                                "l1",
                                                "shared",
                                                NULL};

static double rated_clock_hz(const struct product *product, enum roof roof) {
    return 1e6 * (roof_is_tensor(roof) && product->tensor_clock_mhz > 0 ? product->tensor_clock_mhz
                                                                        : product->clock_mhz);
}

double roof_limit(const struct gpu *gpu, enum roof roof, int units, double clock_hz) {
    const struct product *product = gpu->product;
    double per_clock = gpu->arch->per_clock[roof];
    if (product && product->peak_tflops[roof] > 0 && product->clock_mhz > 0)
        per_clock = product->peak_tflops[roof] * 1e12 / product->units / rated_clock_hz(product, roof);
    return per_clock * units * clock_hz;
}

double roof_peak(const struct gpu *gpu, enum roof roof) {
    const struct product *product = gpu->product;
    if (!product)
        return 0;
    if (roof == ROOF_DRAM)
        return product->bandwidth_gb_s * 1e9;
    /* Vendors cut tensor rates board by board, so the architecture's rate is no guide. */
    if (roof_is_tensor(roof) || product->peak_tflops[roof] > 0)
        return product->peak_tflops[roof] * 1e12;
    return roof_limit(gpu, roof, product->units, rated_clock_hz(product, roof));
}

struct bound roofline_bound(double compute, double bandwidth, double intensity) {
    double fed = bandwidth * intensity;
    return fed < compute ? (struct bound){true, fed} : (struct bound){false, compute};
}
