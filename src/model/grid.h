/* A launch on the whole GPU: resident blocks, waves and the tail. */
#ifndef GPUOCC_MODEL_GRID_H
#define GPUOCC_MODEL_GRID_H

#include "model/occupancy.h"

struct residency {
    int units;  /* SMs, CUs, WGPs or Xe-cores */
    int blocks; /* the upper bound, when `exact` is false */
    int at_least;
    bool exact;  /* false for clusters on a product whose SM groups are unknown */
    int cluster; /* blocks that come and go together: 1 without clusters */
    int unused_units;
};

struct residency gpu_residency(const struct product *product, const struct launch *launch,
                               const struct occupancy *occupancy);

struct waves {
    double waves;
    long long count;        /* rounded up */
    double last_wave;       /* how full it is */
    double efficiency;      /* the mean fullness of all waves */
    double occupancy;       /* the most that this grid can reach, over the whole GPU */
    double mean_occupancy;  /* over all waves, if blocks take equal time */
    int idle_units;         /* in the last wave */
    long long smaller_grid; /* the nearest with no tail; 0 when there is none */
    long long larger_grid;
};

/* Needs a grid of 1 to 2^62 blocks, and at least one resident block. */
struct waves grid_waves(const struct residency *residency, const struct occupancy *occupancy, long long grid);

#endif
