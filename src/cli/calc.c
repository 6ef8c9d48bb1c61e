#include "cli/batch.h"
#include "report/prediction.h"

static bool run_calc(struct invocation *call, struct error *error) {
    struct launch_request request;
    if (!request_from_options(call, &request, error) || !options_exclude(call, "batch", "explain", error))
        return false;
    if (option(call, "batch"))
        return run_batch(call, option(call, "batch"), &request, error);

    struct gpu gpu;
    int count;
    if (!gpus_from_options(call, &gpu, 1, &count, error) || !request_check(&request, &gpu, 1, error))
        return false;
    if (!request_has(&request, KEY_THREADS))
        return fail(error, STATUS_INPUT, "give the block size with --threads ('gpuocc suggest' ranks them)");
    struct launch launch = request_launch(&request, gpu.arch);
    if (launch.cluster > 0 && request.value[KEY_GRID] % launch.cluster != 0)
        return fail(error, STATUS_INPUT, "--grid must be a multiple of --cluster");

    struct prediction prediction = predict(&gpu, &launch, request.value[KEY_GRID]);
    if (call->format == FORMAT_TEXT) {
        print_prediction(&prediction, option(call, "explain"));
    } else {
        json_t *document = call->format == FORMAT_JSON ? document_new("calc") : json_object();
        put_prediction(document, &prediction);
        if (option(call, "explain"))
            put(document, "working", working_json(&prediction));
        document_print(document, call->format, option(call, "explain") ? "working" : NULL);
    }
    return prediction.occupancy.blocks > 0 || answer_is_no(error);
}

static const struct option_spec GPU_OPTION[] = {
    {"gpu", "GPU", "an architecture or product, such as sm_90 or H100", 0}, {0}};

static const struct option_spec OPTIONS[] = {
    {"explain", NULL, "show the arithmetic, with every rounding", 0},
    {"batch", "FILE", "a CSV with a launch in each row; flags fill its gaps", 0},
    {0},
};

const struct command CALC_COMMAND = {
    .name = "calc",
    .summary = "How many blocks of a launch fit on an SM, and what limits them",
    .example = "gpuocc calc --gpu H100 --threads 256 --regs 40 --smem 16K",
    .options = {GPU_OPTION, LAUNCH_OPTIONS, GRID_OPTION, OPTIONS},
    .run = run_calc,
};
