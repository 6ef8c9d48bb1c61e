#include "cli/launch_options.h"

#include "base/terminal.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

#define MAX_GRID (1LL << 53)

const struct option_spec LAUNCH_OPTIONS[] = {
    [KEY_THREADS] = {"threads", "N", "threads a block: N, XxY or XxYxZ", 0},
    [KEY_REGS] = {"regs", "N", "NVIDIA: registers a thread", 0},
    [KEY_SMEM] = {"smem", "BYTES", "static shared memory a block, such as 16K", 0},
    [KEY_DYN_SMEM] = {"dyn-smem", "BYTES", "shared memory a block that is added at launch", 0},
    [KEY_BARRIERS] = {"barriers", "N", "NVIDIA, Intel: barriers a block (default: 1)", 0},
    [KEY_CARVEOUT] = {"carveout", "PERCENT", "NVIDIA: preferred shared-memory carveout", 0},
    [KEY_CLUSTER] = {"cluster", "N", "NVIDIA: blocks a cluster", 0},
    [KEY_VGPRS] = {"vgprs", "N", "AMD: vector registers a work-item", 0},
    [KEY_AGPRS] = {"agprs", "N", "AMD: accumulation registers a work-item", 0},
    [KEY_SGPRS] = {"sgprs", "N", "AMD: scalar registers a wave, in total", 0},
    [KEY_LDS] = {"lds", "BYTES", "AMD's name for --smem", 0},
    [KEY_WAVE] = {"wave", "32|64", "AMD: wave size (default: 32 on RDNA)", 0},
    [KEY_CU_MODE] = {"cu-mode", NULL, "AMD RDNA: a workgroup lives in one CU, not a WGP", 0},
    [KEY_SUBGROUP] = {"subgroup", "8|16|32", "Intel: sub-group size (default: 32)", 0},
    [KEY_SLM] = {"slm", "BYTES", "Intel's name for --smem", 0},
    [KEY_LARGE_GRF] = {"large-grf", NULL, "Intel: 256 registers a thread, and half the threads", 0},
    {0},
};

const struct option_spec GRID_OPTION[] = {
    {"grid", "N", "blocks in the grid: N, XxY or XxYxZ; needs a product", 0}, {0}};

#define NO_CLUSTERS "it has no clusters"
#define NO_CARVEOUT_SETTING "it has no carveout"
#define NO_REGISTER_COUNT "use --large-grf for a kernel with 256 registers"

/* For each vendor, what to say when the key is not theirs. */
static const char *const INSTEAD[KEY_COUNT][VENDOR_COUNT] = {
    [KEY_REGS] = {[VENDOR_AMD] = "use --vgprs, --agprs and --sgprs", [VENDOR_INTEL] = NO_REGISTER_COUNT},
    [KEY_BARRIERS] = {[VENDOR_AMD] = "each workgroup of several waves takes one barrier slot"},
    [KEY_CARVEOUT] = {[VENDOR_AMD] = NO_CARVEOUT_SETTING, [VENDOR_INTEL] = NO_CARVEOUT_SETTING},
    [KEY_CLUSTER] = {[VENDOR_AMD] = NO_CLUSTERS, [VENDOR_INTEL] = NO_CLUSTERS},
    [KEY_VGPRS] = {[VENDOR_NVIDIA] = "use --regs", [VENDOR_INTEL] = NO_REGISTER_COUNT},
    [KEY_AGPRS] = {[VENDOR_NVIDIA] = "use --regs", [VENDOR_INTEL] = NO_REGISTER_COUNT},
    [KEY_SGPRS] = {[VENDOR_NVIDIA] = "use --regs", [VENDOR_INTEL] = NO_REGISTER_COUNT},
    [KEY_WAVE] = {[VENDOR_NVIDIA] = "its warp size is fixed", [VENDOR_INTEL] = "use --subgroup"},
    [KEY_CU_MODE] = {[VENDOR_NVIDIA] = "only AMD has a CU mode", [VENDOR_INTEL] = "only AMD has a CU mode"},
    [KEY_SUBGROUP] = {[VENDOR_NVIDIA] = "its warp size is fixed", [VENDOR_AMD] = "use --wave"},
    [KEY_LARGE_GRF] = {[VENDOR_NVIDIA] = "use --regs", [VENDOR_AMD] = "use --vgprs"},
};

const char *launch_key_name(enum launch_key key) {
    return key == KEY_GRID ? GRID_OPTION->name : LAUNCH_OPTIONS[key].name;
}

static long long default_value(enum launch_key key) {
    return key == KEY_BARRIERS ? 1 : key == KEY_CARVEOUT ? NO_CARVEOUT : 0;
}

static bool parse_product(const char *text, long long max, long long *value, struct error *error) {
    long long shape[3];
    if (!parse_shape(text, max, shape, error))
        return false;
    *value = shape[0] * shape[1] * shape[2];
    return true;
}

static bool parse_switch(const char *text, long long *value, struct error *error) {
    bool on = !*text || strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0;
    bool off = strcasecmp(text, "false") == 0 || strcasecmp(text, "no") == 0;
    *value = on;
    return on || off || parse_integer(text, 0, 1, value, error);
}

static bool parse_value(enum launch_key key, const char *text, long long *value, struct error *error) {
    char digits[32];
    switch (key) {
    case KEY_THREADS:
        return parse_product(text, INT_MAX, value, error);
    case KEY_GRID:
        return parse_product(text, MAX_GRID, value, error);
    case KEY_CLUSTER:
        return strpbrk(text, "xX") ? parse_product(text, INT_MAX, value, error)
                                   : parse_integer(text, 0, INT_MAX, value, error);
    case KEY_SMEM:
    case KEY_DYN_SMEM:
        return parse_size(text, INT_MAX, value, error);
    case KEY_CARVEOUT:
        text_copy(digits, sizeof digits, text);
        if (text_ends_with(digits, "%"))
            digits[strlen(digits) - 1] = '\0';
        return parse_integer(digits, NO_CARVEOUT, 100, value, error);
    case KEY_CU_MODE:
    case KEY_LARGE_GRF:
        return parse_switch(text, value, error);
    default:
        return parse_integer(text, 0, INT_MAX, value, error);
    }
}

bool request_set(struct launch_request *request, enum launch_key key, const char *text, struct error *error) {
    if (key == KEY_LDS || key == KEY_SLM)
        key = KEY_SMEM;
    request->given |= 1U << key;
    return parse_value(key, text, &request->value[key], error);
}

bool request_from_options(const struct invocation *call, struct launch_request *request,
                          struct error *error) {
    *request = (struct launch_request){0};
    for (enum launch_key key = 0; key < KEY_COUNT; key++) {
        const char *text = option(call, launch_key_name(key));
        if (text && !request_set(request, key, text, error))
            return fail_in(error, "--%s", launch_key_name(key));
    }
    return options_exclude(call, "smem", "lds", error) && options_exclude(call, "smem", "slm", error) &&
           options_exclude(call, "lds", "slm", error);
}

static const char *objection(enum launch_key key, const struct gpu *gpu) {
    const struct arch *arch = gpu->arch;
    if (INSTEAD[key][arch->vendor])
        return INSTEAD[key][arch->vendor];
    if (key == KEY_AGPRS && arch->amd.max_agprs == 0)
        return "it has no AGPRs; use --vgprs";
    if (key == KEY_CU_MODE && arch->amd.cus_per_wgp == 0)
        return "it has no WGPs, so a workgroup always lives in one CU";
    if (key == KEY_LARGE_GRF && arch->intel.threads_per_xve_large_grf == 0)
        return "it has no large GRF mode";
    if (key == KEY_GRID && !gpu->product)
        return "an architecture has no size; name a product with --gpu ('gpuocc gpus' lists them)";
    return NULL;
}

bool request_check(const struct launch_request *request, const struct gpu *gpus, int count,
                   struct error *error) {
    for (enum launch_key key = 0; key < KEY_COUNT; key++) {
        bool wanted = !request_has(request, key) || request->value[key] == default_value(key);
        for (int i = 0; i < count && !wanted; i++)
            wanted = !objection(key, &gpus[i]);
        if (!wanted)
            return fail(error, STATUS_INPUT, "--%s does not apply to %s: %s", launch_key_name(key),
                        gpu_name(gpus), objection(key, gpus));
    }
    return true;
}

struct launch request_launch(const struct launch_request *request, const struct arch *arch) {
    int value[KEY_GRID];
    for (enum launch_key key = 0; key < KEY_GRID; key++) {
        bool taken = request_has(request, key) && (!arch || !objection(key, &(struct gpu){arch, NULL}));
        value[key] = (int)(taken ? request->value[key] : default_value(key));
    }
    return (struct launch){
        .threads = value[KEY_THREADS],
        .regs = value[KEY_VGPRS] ? value[KEY_VGPRS] : value[KEY_REGS],
        .smem = value[KEY_SMEM],
        .dyn_smem = value[KEY_DYN_SMEM],
        .barriers = value[KEY_BARRIERS],
        .carveout = value[KEY_CARVEOUT],
        .cluster = value[KEY_CLUSTER],
        .agprs = value[KEY_AGPRS],
        .sgprs = value[KEY_SGPRS],
        .warp_size = value[KEY_WAVE] ? value[KEY_WAVE] : value[KEY_SUBGROUP],
        .cu_mode = value[KEY_CU_MODE],
        .large_grf = value[KEY_LARGE_GRF],
    };
}

bool find_gpu(const struct invocation *call, const char *name, struct gpu *gpu, struct error *error) {
    if (!database_find(&call->database, name, gpu, error))
        return false;
    if (gpu->product && call->format == FORMAT_TEXT &&
        database_name_is_family(&call->database, name, gpu->product))
        notice("'%s' is taken to mean %s", name, gpu_name(gpu));
    return true;
}

bool gpus_from_options(const struct invocation *call, struct gpu *gpus, int capacity, int *count,
                       struct error *error) {
    const char *name;
    *count = 0;
    for (int cursor = 0; (name = option_next(call, "gpu", &cursor));) {
        if (*count == capacity)
            return fail(error, STATUS_INPUT, "%s takes at most %d --gpu", call->command->name, capacity);
        if (!find_gpu(call, name, &gpus[(*count)++], error))
            return false;
    }
    return *count > 0 ||
           fail(error, STATUS_INPUT,
                "name a GPU with --gpu, such as H100, sm_86 or MI300X ('gpuocc gpus' lists them)");
}
