#include "base/text.h"
#include "measure/probe.h"
#include "measure/template.h"

enum { GPU_BLOCKS_PER_UNIT = 16, CPU_GROUPS_PER_CORE = 32 };

struct chains {
    struct device *device;
    bool is_double;
    int lanes;
    int chains;
    int steps; /* in one turn of the loop */
    int threads;
    int blocks;
    struct kernel kernel;
    struct buffer results;
};

static size_t scalar_bytes(const struct chains *probe) {
    return probe->is_double ? sizeof(double) : sizeof(float);
}

static bool run(void *context, long long size, int repeats, double *seconds, struct error *error) {
    struct chains *probe = context;
    uint32_t turns = (uint32_t)size;
    double wide = CHAOS_CONSTANT;
    float narrow = (float)CHAOS_CONSTANT;
    const struct kernel_arg args[] = {BUFFER_ARG(probe->results), VALUE_ARG(turns),
                                      probe->is_double ? VALUE_ARG(wide) : VALUE_ARG(narrow)};
    struct kernel_launch launch = {
        &probe->kernel, {(size_t)probe->blocks},    {(size_t)probe->threads}, repeats,
        .args = args,   .arg_count = COUNT_OF(args)};
    return probe->device->ops->run(probe->device, &launch, seconds, error);
}

static double expected(const struct chains *probe, uint32_t thread, int lane, long long turns, bool fused) {
    double wide_sum = 0;
    float narrow_sum = 0;
    for (int chain = 0; chain < probe->chains; chain++) {
        uint32_t index =
            (thread * (uint32_t)probe->chains + (uint32_t)chain) * (uint32_t)probe->lanes + (uint32_t)lane;
        int32_t seed = (int32_t)((index + 1) * 2654435761U);
        double wide = seed * 0x1p-31;
        float narrow = (float)seed * 0x1p-31F;
        for (long long step = 0; step < turns * probe->steps; step++) {
            if (probe->is_double)
                wide = fused ? fma(wide, wide, CHAOS_CONSTANT) : wide * wide + CHAOS_CONSTANT;
            else
                narrow = multiply_add(narrow, narrow, (float)CHAOS_CONSTANT, fused);
        }
        wide_sum += wide;
        narrow_sum += narrow;
    }
    return probe->is_double ? wide_sum : narrow_sum;
}

static bool check(struct chains *probe, long long turns, struct error *error) {
    uint32_t last = (uint32_t)(probe->blocks * probe->threads - 1);
    const uint32_t threads[] = {0, last / 3, last};
    for (int i = 0; i < COUNT_OF(threads); i++) {
        int lane = (int)(threads[i] % (uint32_t)probe->lanes);
        union {
            double wide;
            float narrow;
        } result;
        size_t offset = ((size_t)threads[i] * (size_t)probe->lanes + (size_t)lane) * scalar_bytes(probe);
        if (!probe->device->ops->read(probe->device, &probe->results, offset, &result, scalar_bytes(probe),
                                      error))
            return false;
        double found = probe->is_double ? result.wide : result.narrow;
        if (found != expected(probe, threads[i], lane, turns, true) &&
            found != expected(probe, threads[i], lane, turns, false))
            return wrong_result(probe->is_double ? "fp64" : "fp32", error);
    }
    return true;
}

static bool build(struct chains *probe, struct error *error) {
    char suffix[8] = "";
    if (probe->lanes > 1)
        text_append(suffix, sizeof suffix, "%d", probe->lanes);
    const struct binding bindings[] = {
        {"TYPE", 0, probe->is_double ? "f64" : "f32"},
        {"SCALAR", 0, probe->is_double ? "double" : "float"},
        {"DOUBLE", probe->is_double, NULL},
        {"BYTES", (long long)scalar_bytes(probe), NULL},
        {"LANES", probe->lanes, NULL},
        {"LANES_SUFFIX", 0, suffix},
        {"CHAINS", probe->chains, NULL},
        {"STEPS", probe->steps, NULL},
        {0},
    };
    return kernel_build(probe->device, "chains", bindings, 0, &probe->kernel, error);
}

bool measure_chains(struct device *device, enum roof roof, const struct pace *pace, struct rate *rate,
                    struct error *error) {
    const struct device_info *info = &device->info;
    bool cpu = info->type == DEVICE_CPU;
    /* A core needs about ten chains to hide its latency and has sixteen registers; a GPU has other warps,
       and needs a long loop body, since its branch takes an issue slot from the arithmetic. */
    struct chains probe = {
        .device = device,
        .is_double = roof == ROOF_FP64,
        .lanes = cpu && roof == ROOF_FP64 ? probe_float_lanes(info) / 2 : probe_float_lanes(info),
        .chains = cpu ? 12 : 4,
        .steps = cpu ? 8 : 256,
        .threads = probe_threads(info),
        .blocks = info->units * (cpu ? CPU_GROUPS_PER_CORE : GPU_BLOCKS_PER_UNIT),
    };
    size_t values = (size_t)probe.blocks * (size_t)probe.threads * (size_t)probe.lanes;
    struct job job = {run, &probe, 1, 1 << 22};
    bool ok = build(&probe, error) &&
              device->ops->allocate(device, values * scalar_bytes(&probe), &probe.results, error) &&
              time_job(&job, pace, &rate->timing, error) && check(&probe, rate->timing.size, error);
    if (ok)
        rate->per_second = 2.0 * (double)values * probe.chains * probe.steps * (double)rate->timing.size /
                           rate->timing.seconds;
    device->ops->release(device, &probe.results);
    device->ops->unload(device, &probe.kernel);
    return ok;
}
