#include "model/budget.h"

#include "model/arithmetic.h"

static const enum limit LIMIT_OF[RESOURCE_COUNT] = {
    [RESOURCE_THREADS] = LIMIT_WARPS,      [RESOURCE_REGS] = LIMIT_REGISTERS,
    [RESOURCE_SMEM] = LIMIT_SHARED_MEMORY, [RESOURCE_BARRIERS] = LIMIT_BARRIERS,
    [RESOURCE_AGPRS] = LIMIT_REGISTERS,    [RESOURCE_SGPRS] = LIMIT_REGISTERS};

static int max_smem(const struct arch *arch) {
    if (arch->vendor == VENDOR_INTEL)
        return next_size(&arch->intel.slm_steps_kib, INT_MAX);
    if (arch->vendor == VENDOR_AMD)
        return arch->amd.max_lds_per_workgroup;
    return max_int(arch->nvidia.smem_per_block, arch->nvidia.smem_per_block_optin);
}

int resource_max(const struct arch *arch, enum resource resource) {
    switch (resource) {
    case RESOURCE_THREADS:
        return arch->max_threads_per_block;
    case RESOURCE_REGS:
        return arch->vendor == VENDOR_AMD ? arch->amd.max_vgprs : arch->nvidia.max_regs_per_thread;
    case RESOURCE_SMEM:
        return max_smem(arch);
    case RESOURCE_BARRIERS:
        return arch->vendor == VENDOR_NVIDIA ? MAX_BARRIERS : 0;
    case RESOURCE_AGPRS:
        return arch->amd.max_agprs;
    default:
        return arch->amd.max_sgprs;
    }
}

int resource_value(const struct launch *launch, enum resource resource) {
    long long smem = launch_smem(launch);
    const int values[RESOURCE_COUNT] = {launch->threads,  launch->regs,  smem > INT_MAX ? INT_MAX : (int)smem,
                                        launch->barriers, launch->agprs, launch->sgprs};
    return values[resource];
}

struct launch launch_with(const struct launch *launch, enum resource resource, int value) {
    struct launch changed = *launch;
    int *const fields[RESOURCE_COUNT] = {&changed.threads,  &changed.regs,  &changed.dyn_smem,
                                         &changed.barriers, &changed.agprs, &changed.sgprs};
    if (resource == RESOURCE_SMEM) {
        changed.smem = min_int(launch->smem, value);
        value -= changed.smem;
    }
    *fields[resource] = value;
    return changed;
}

static struct occupancy occupancy_with(const struct arch *arch, const struct launch *launch,
                                       enum resource resource, int value) {
    struct launch changed = launch_with(launch, resource, value);
    struct occupancy result;
    occupancy_compute(arch, &changed, &result);
    return result;
}

int blocks_with(const struct arch *arch, const struct launch *launch, enum resource resource, int value) {
    return occupancy_with(arch, launch, resource, value).blocks;
}

static bool allows(const struct arch *arch, const struct launch *launch, enum resource resource, int value,
                   int blocks) {
    return occupancy_with(arch, launch, resource, value).limit[LIMIT_OF[resource]] >= blocks;
}

static int budget_up_to(const struct arch *arch, const struct launch *launch, enum resource resource,
                        int blocks, int high) {
    int low = resource == RESOURCE_THREADS ? 1 : 0;
    if (resource == RESOURCE_SMEM && launch->carveout != NO_CARVEOUT) {
        /* A larger block can raise the carveout, so bisection would miss answers. */
        while (high >= low && !allows(arch, launch, resource, high, blocks))
            high--;
        return high;
    }
    if (!allows(arch, launch, resource, low, blocks))
        return NO_BUDGET;
    while (low < high) {
        int middle = low + (high - low + 1) / 2;
        if (allows(arch, launch, resource, middle, blocks))
            low = middle;
        else
            high = middle - 1;
    }
    /* Zero registers means "not given", which no kernel can be cut to. */
    return resource == RESOURCE_REGS && low == 0 ? NO_BUDGET : low;
}

int resource_budget(const struct arch *arch, const struct launch *launch, enum resource resource,
                    int blocks) {
    return budget_up_to(arch, launch, resource, blocks, resource_max(arch, resource));
}

/* VGPRs, AGPRs and SGPRs share one limit: each is judged without those that are cut after it. */
static struct launch without_later_registers(const struct arch *arch, struct launch launch,
                                             enum resource resource) {
    if (resource == RESOURCE_REGS && (arch->amd.agpr_rule == AGPR_SEPARATE || launch.agprs > launch.regs))
        launch.agprs = 0;
    if (resource != RESOURCE_SGPRS)
        launch.sgprs = 0;
    return launch;
}

struct next_step next_step_up(const struct arch *arch, const struct launch *launch) {
    struct occupancy now;
    occupancy_compute(arch, launch, &now);
    struct next_step step = {.launch = *launch, .cut_to[RESOURCE_THREADS] = NO_BUDGET};
    for (enum resource resource = RESOURCE_REGS; resource < RESOURCE_COUNT; resource++) {
        struct launch judged = without_later_registers(arch, step.launch, resource);
        int value = resource_value(&judged, resource);
        step.cut_to[resource] = NO_BUDGET;
        if (value > 0 && !allows(arch, &judged, resource, value, now.blocks + 1))
            step.cut_to[resource] = budget_up_to(arch, &judged, resource, now.blocks + 1,
                                                 min_int(value, resource_max(arch, resource)));
        if (step.cut_to[resource] != NO_BUDGET)
            step.launch = launch_with(&step.launch, resource, step.cut_to[resource]);
    }
    struct occupancy then;
    occupancy_compute(arch, &step.launch, &then);
    step.blocks = then.blocks > now.blocks ? then.blocks : 0;
    return step;
}
