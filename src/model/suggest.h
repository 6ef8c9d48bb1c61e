/* Ranks block sizes. */
#ifndef GPUOCC_MODEL_SUGGEST_H
#define GPUOCC_MODEL_SUGGEST_H

#include "model/budget.h"
#include "model/grid.h"

struct workload {
    struct launch launch; /* its threads are ignored */
    int smem_per_thread;
    long long size; /* threads in all; 0 leaves the tail out */
};

struct candidate {
    struct launch launch;
    struct occupancy occupancy;
    long long grid; /* 0 when the tail is not weighed */
    struct waves waves;
    double balance; /* useful threads on the mean SM over threads on the fullest */
};

struct candidate candidate_of(const struct gpu *gpu, const struct workload *workload, int threads);
bool candidate_beats(const struct candidate *a, const struct candidate *b);

/* From 0 to 1: how near a candidate comes to the best one for the same GPU. */
double candidate_merit(const struct candidate *candidate, const struct candidate *best);

/* Lower is better among block sizes that are otherwise equal. */
int block_size_awkwardness(int threads);

/* Keeps the best `capacity` block sizes that can launch, best first, and returns how many. */
int rank_block_sizes(const struct gpu *gpu, const struct workload *workload, struct candidate *best,
                     int capacity);

/* What a kernel may use and still have `blocks` resident. */
struct budgets {
    int blocks;
    bool reachable; /* false when the block size or barriers forbid it, whatever else is cut */
    int regs;       /* NO_BUDGET where there is no register count */
    int smem;
    struct occupancy bare; /* with no registers or shared memory */
};

/* Aims at `blocks`, or if that is 0, at the fewest that reach the share `occupancy`. */
struct budgets budgets_for(const struct arch *arch, const struct launch *launch, int blocks,
                           double occupancy);

#endif
