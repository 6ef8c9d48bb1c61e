#include "measure/roofs.h"

#include "base/terminal.h"
#include "base/text.h"
#include "measure/probe.h"

#include <time.h>

enum { CACHE_MULTIPLE = 8, MOST_FMAS = 1024 };

static const double MIB = 1 << 20;

static struct roof_figure *add_roof(struct roofline *roofline, enum roof kind) {
    struct roof_figure *roof = &roofline->roofs[roofline->roof_count++];
    *roof = (struct roof_figure){.kind = kind};
    text_copy(roof->name, sizeof roof->name, ROOF_NAMES[kind]);
    return roof;
}

void roofline_on_paper(const struct gpu *gpu, struct roofline *roofline) {
    text_copy(roofline->title, sizeof roofline->title, gpu_name(gpu));
    text_copy(roofline->arch, sizeof roofline->arch, gpu->arch->label.name);
    roofline->clock_hz = gpu->product->clock_mhz * 1e6;
    for (enum roof kind = 0; kind < ROOF_COUNT; kind++) {
        bool repeats_fp16 =
            kind == ROOF_TENSOR_FP16_FP32ACC && roof_peak(gpu, kind) == roof_peak(gpu, ROOF_TENSOR_FP16);
        if (roof_peak(gpu, kind) > 0 && !repeats_fp16)
            add_roof(roofline, kind)->theoretical = roof_peak(gpu, kind);
    }
}

struct survey {
    struct device *device;
    const struct card *card;
    struct roofline *roofline;
    struct pace roof_pace;
    struct pace sweep_pace;
    bool quick;
};

static struct roof_figure *start_roof(const struct survey *survey, enum roof kind) {
    const struct card *card = survey->card;
    struct roof_figure *roof = add_roof(survey->roofline, kind);
    struct gpu gpu = {card_gpu(card).arch, card->entry.product};
    if (kind == ROOF_DRAM)
        roof->theoretical = survey->device->info.bandwidth > 0 ? survey->device->info.bandwidth
                                                               : card->as_it_is.bandwidth_gb_s * 1e9;
    else if (gpu.arch)
        roof->theoretical = roof_limit(&gpu, kind, card->as_it_is.units, card->as_it_is.clock_mhz * 1e6);
    roof->queried = kind != ROOF_DRAM || survey->device->info.bandwidth > 0;
    progress("measuring the %s roof", roof->name);
    return roof;
}

static void finish_roof(const struct survey *survey, struct roof_figure *roof, const struct rate *rate) {
    roof->status = ROOF_MEASURED;
    roof->measured = rate->per_second;
    roof->spread = rate->timing.spread;
    survey->roofline->by_host_clock |= rate->timing.by_host_clock;
}

static bool measure_arithmetic(const struct survey *survey, enum roof kind, struct error *error) {
    struct roof_figure *roof = start_roof(survey, kind);
    struct rate rate;
    if (kind == ROOF_FP64 && !survey->device->info.has_fp64)
        roof->status = ROOF_NOT_SUPPORTED;
    else if (measure_chains(survey->device, kind, &survey->roof_pace, &rate, error))
        finish_roof(survey, roof, &rate);
    return roof->status != ROOF_NOT_MEASURED;
}

static void add_sweep_point(struct roofline *roofline, int fmas, const struct rate *rate) {
    struct point *point = &roofline->points[roofline->point_count++];
    *point = (struct point){.kind = POINT_SWEEP,
                            .compute = ROOF_FP32,
                            .memory = ROOF_DRAM,
                            .intensity = stream_intensity(fmas),
                            .flops_per_second = rate->per_second * stream_intensity(fmas),
                            .spread = rate->timing.spread};
    text_append(point->name, sizeof point->name, "sweep %g", point->intensity);
    roofline->by_host_clock |= rate->timing.by_host_clock;
}

static bool measure_memory(const struct survey *survey, struct error *error) {
    struct device *device = survey->device;
    struct roofline *roofline = survey->roofline;
    const struct product *product = &survey->card->as_it_is;
    struct roof_figure *roof = start_roof(survey, ROOF_DRAM);
    /* A fast GPU needs gigabytes for a launch's start and end to count for little. */
    double cache = fmax(product->l2_mib, product->last_level_cache_mib) * MIB;
    double wanted = fmax(CACHE_MULTIPLE * cache,
                         (device->info.type == DEVICE_CPU ? 512 : 8192) * MIB / (survey->quick ? 4 : 1));
    struct buffer data;
    if (!working_set_create(device, (long long)wanted, &data, error))
        return false;
    roofline->working_set_bytes = (double)data.bytes;
    roofline->fits_cache = (double)data.bytes < CACHE_MULTIPLE * cache / 2;

    bool ok = true;
    for (int fmas = 0; ok && fmas <= MOST_FMAS; fmas = fmas ? fmas * (survey->quick ? 16 : 2) : 1) {
        struct rate rate;
        if (fmas > 0)
            progress("sweeping intensity: %g FLOP/byte", stream_intensity(fmas));
        ok = measure_stream(device, &data, fmas, fmas ? &survey->sweep_pace : &survey->roof_pace, &rate,
                            error);
        if (ok && fmas == 0)
            finish_roof(survey, roof, &rate);
        if (ok)
            add_sweep_point(roofline, fmas, &rate);
    }
    device->ops->release(device, &data);
    return ok;
}

bool roofline_measure(struct device *device, const struct card *card, bool quick, struct roofline *roofline,
                      struct error *error) {
    double start = wall_seconds();
    time_t now = time(NULL);
    strftime(roofline->date, sizeof roofline->date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    text_copy(roofline->title, sizeof roofline->title, device->info.name);
    text_copy(roofline->device_id, sizeof roofline->device_id, device->info.id);
    text_copy(roofline->driver, sizeof roofline->driver, device->info.driver);
    text_copy(roofline->arch, sizeof roofline->arch, card->queried_arch.label.name);
    roofline->clock_hz = device->info.clock_hz;

    /* A CPU's threads take milliseconds to start and finish together. */
    double seconds = device->info.type == DEVICE_CPU && !quick ? 0.04 : 0.015;
    struct survey survey = {device, card, roofline, {seconds, 3, quick ? 5 : 15}, {seconds, 1, quick ? 3 : 7},
                            quick};
    bool ok = measure_arithmetic(&survey, ROOF_FP32, error) &&
              measure_arithmetic(&survey, ROOF_FP64, error) && measure_memory(&survey, error);
    roofline->seconds = wall_seconds() - start;
    return ok;
}

const struct roof_figure *roofline_roof(const struct roofline *roofline, enum roof kind) {
    for (int i = 0; i < roofline->roof_count; i++)
        if (roofline->roofs[i].kind == kind)
            return &roofline->roofs[i];
    return NULL;
}

double roof_height(const struct roof_figure *roof) {
    if (!roof || roof->status == ROOF_NOT_SUPPORTED)
        return 0;
    return roof->measured > 0 ? roof->measured : roof->theoretical;
}

struct standing point_standing(const struct roofline *roofline, const struct point *point) {
    const struct roof_figure *compute = roofline_roof(roofline, point->compute);
    const struct roof_figure *memory = roofline_roof(roofline, point->memory);
    if (roof_height(compute) <= 0 || roof_height(memory) <= 0 || point->intensity <= 0 ||
        point->flops_per_second <= 0)
        return (struct standing){0};
    struct bound bound = roofline_bound(roof_height(compute), roof_height(memory), point->intensity);
    return (struct standing){bound.by_memory ? memory : compute, point->flops_per_second / bound.attainable};
}
