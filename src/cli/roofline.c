#include "report/roofline.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/launch_options.h"
#include "cli/shared_options.h"

#include <stdlib.h>
#include <string.h>

/* Room is left for the points that a measurement adds. */
enum { MAX_GIVEN_POINTS = MAX_POINTS / 2 };

struct given_points {
    int count;
    struct point point[MAX_GIVEN_POINTS];
};

/* Split from the right, since a C++ name has colons of its own. */
static bool parse_point(char *text, struct point *point, struct error *error) {
    enum { FLOPS, BYTES, SECONDS, FIGURES };
    double figures[FIGURES];
    for (int i = FIGURES - 1; i >= 0; i--) {
        char *colon = strrchr(text, ':');
        if (!colon || colon == text)
            return fail(error, STATUS_INPUT,
                        "expected NAME:FLOPS:BYTES:SECONDS, such as saxpy:2e8:1.2e9:0.0004");
        if (!parse_real(colon + 1, 0, LARGEST_FIGURE, &figures[i], error))
            return false;
        *colon = '\0';
    }
    text_copy(point->name, sizeof point->name, text);
    point->intensity = figures[BYTES] > 0 ? figures[FLOPS] / figures[BYTES] : 0;
    point->flops_per_second = figures[SECONDS] > 0 ? figures[FLOPS] / figures[SECONDS] : 0;
    const double quotients[] = {point->intensity, point->flops_per_second};
    for (int i = 0; i < COUNT_OF(quotients); i++)
        if (quotients[i] != 0 && (quotients[i] < SMALLEST_FIGURE || quotients[i] > LARGEST_FIGURE))
            return fail(error, STATUS_INPUT, "its intensity and rate must lie between %g and %g",
                        SMALLEST_FIGURE, LARGEST_FIGURE);
    return true;
}

static bool read_points(const struct invocation *call, struct given_points *given, struct error *error) {
    const char *roof_name = option(call, "point-roof");
    enum roof compute = ROOF_FP32;
    if (roof_name && (!roof_named(roof_name, &compute) || roof_is_memory(compute)))
        return fail(error, STATUS_INPUT,
                    "--point-roof is a compute roof, such as fp32, fp64 or tensor_fp16, not '%.60s'",
                    roof_name);
    const char *text;
    for (int cursor = 0; (text = option_next(call, "point", &cursor));) {
        if (given->count == MAX_GIVEN_POINTS)
            return fail(error, STATUS_INPUT, "past the limit of %d --point options", MAX_GIVEN_POINTS);
        struct point *point = &given->point[given->count++];
        *point = (struct point){.kind = POINT_GIVEN, .compute = compute, .memory = ROOF_DRAM};
        char *copy = or_exit(strdup(text));
        bool ok = parse_point(copy, point, error);
        free(copy);
        if (!ok)
            return fail_in(error, "--point '%.80s'", text);
    }
    return true;
}

static bool obtain(const struct invocation *call, struct roofline *roofline, struct error *error) {
    if (option(call, "from"))
        return roofline_load(option(call, "from"), roofline, error);
    if (option(call, "gpu")) {
        struct gpu gpu;
        int count;
        if (!gpus_from_options(call, &gpu, 1, &count, error))
            return false;
        if (gpu.product)
            roofline_on_paper(&gpu, roofline);
        return roofline->roof_count > 0 || fail(error, STATUS_INPUT,
                                                "%s has no clock or bandwidth; name a product that has, such "
                                                "as H100 ('gpuocc gpus' lists them)",
                                                gpu_name(&gpu));
    }
    struct device device;
    struct card card;
    if (!open_chosen_device(call, &device, &card, error))
        return false;
    bool ok = roofline_measure(&device, &card, option(call, "quick"), roofline, error);
    device_close(&device);
    return ok;
}

static bool draw(const void *roofline, const char *path, struct error *error) {
    return plot_roofline(roofline, path, error);
}

static bool run_roofline(struct invocation *call, struct error *error) {
    struct given_points given = {0};
    struct roofline roofline = {0};
    if (!options_exclude(call, "gpu", "from", error) || !options_exclude(call, "gpu", "device", error) ||
        !options_exclude(call, "from", "device", error) || !check_picture_options(call, error) ||
        !read_points(call, &given, error) || !obtain(call, &roofline, error))
        return false;
    if (roofline.point_count + given.count > MAX_POINTS)
        return fail(error, STATUS_INPUT, "past the limit of %d points", MAX_POINTS);
    for (int i = 0; i < given.count; i++)
        roofline.points[roofline.point_count++] = given.point[i];
    print_roofline(&roofline, call->format);
    warn_about_roofline(&roofline);
    return draw_pictures(call, draw, &roofline, error);
}

static const struct option_spec OPTIONS[] = {
    {"quick", NULL, "measure fewer points and samples", 0},
    {"gpu", "GPU", "use a product's specified peaks, and no device", 0},
    {"from", "FILE", "use a run saved with --json, and no device", 0},
    {"point", "NAME:FLOPS:BYTES:SECONDS", "add a kernel of your own; may be repeated", 0},
    {"point-roof", "ROOF", "the compute roof for those kernels (default: fp32)", 0},
    {0},
};

const struct command ROOFLINE_COMMAND = {
    .name = "roofline",
    .summary = "Measure the compute and memory roofs, and plot kernels under them",
    .example = "gpuocc roofline -o roofline.svg",
    .options = {DEVICE_OPTION, OPTIONS, PICTURE_OPTIONS},
    .run = run_roofline,
};
