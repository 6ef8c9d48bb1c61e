/* Kernels that measure a rate, and whose results the host checks. */
#ifndef GPUOCC_MEASURE_PROBE_H
#define GPUOCC_MEASURE_PROBE_H

#include "device/device.h"
#include "measure/timing.h"

#include <math.h>
#include <stdint.h>

struct rate {
    double per_second; /* operations or bytes */
    struct timing timing;
};

/* FLOP/s of ROOF_FP32 or ROOF_FP64. */
bool measure_chains(struct device *device, enum roof roof, const struct pace *pace, struct rate *rate,
                    struct error *error);

/* A buffer of random floats, each of which the host can work out from its index. It takes as much of
   `wanted` as the device can spare, in whole grains. */
enum { WORKING_SET_GRAIN = 1 << 20 };
bool working_set_create(struct device *device, long long wanted, struct buffer *data, struct error *error);
float working_set_value(uint32_t index);

/* Bytes a second, reading the working set with `fmas` multiply-adds on each float, or one addition for 0. */
bool measure_stream(struct device *device, const struct buffer *data, int fmas, const struct pace *pace,
                    struct rate *rate, struct error *error);

static inline double stream_intensity(int fmas) {
    return (fmas ? 2.0 * fmas : 1.0) / sizeof(float);
}

/* For the probes themselves. */

/* The constant of the chaotic map x = x * x + c that the probes iterate. */
#define CHAOS_CONSTANT (-1.9)

/* OpenCL may or may not fuse a multiply and an add, so results are checked against both. */
static inline float multiply_add(float a, float b, float c, bool fused) {
    return fused ? fmaf(a, b, c) : a * b + c;
}

/* A CPU runs one work-item a core, on vectors; a GPU runs many, on scalars. */
int probe_threads(const struct device_info *info);
int probe_float_lanes(const struct device_info *info);

bool wrong_result(const char *kernel, struct error *error);

#endif
