/* The model run backwards: how much of a resource a launch can afford. */
#ifndef GPUOCC_MODEL_BUDGET_H
#define GPUOCC_MODEL_BUDGET_H

#include "model/occupancy.h"

/* RESOURCE_SMEM is static and dynamic shared memory together. */
enum resource {
    RESOURCE_THREADS,
    RESOURCE_REGS,
    RESOURCE_SMEM,
    RESOURCE_BARRIERS,
    RESOURCE_AGPRS,
    RESOURCE_SGPRS,
    RESOURCE_COUNT
};

enum { NO_BUDGET = -1 };

/* The most that a launch may ask for; 0 where the architecture has no such resource. */
int resource_max(const struct arch *arch, enum resource resource);
int resource_value(const struct launch *launch, enum resource resource);
struct launch launch_with(const struct launch *launch, enum resource resource, int value);
int blocks_with(const struct arch *arch, const struct launch *launch, enum resource resource, int value);

/* The largest value at which the limit that the resource sets still allows `blocks`, or NO_BUDGET.
   Other limits may allow fewer. */
int resource_budget(const struct arch *arch, const struct launch *launch, enum resource resource, int blocks);

/* The least cuts that fit one more block, keeping the block size. */
struct next_step {
    int blocks;                 /* 0 when no cut helps */
    int cut_to[RESOURCE_COUNT]; /* NO_BUDGET for what may stay */
    struct launch launch;
};

struct next_step next_step_up(const struct arch *arch, const struct launch *launch);

#endif
