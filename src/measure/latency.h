/* The time of a load that must wait for the one before it: one thread follows a random cycle through a
   working set, and the host checks where it ends. */
#ifndef GPUOCC_MEASURE_LATENCY_H
#define GPUOCC_MEASURE_LATENCY_H

#include "device/device.h"
#include "measure/timing.h"

/* Seconds a load, in a working set of its own of 1 KiB or more. On a GPU it takes 20 to 300 ms. */
bool measure_latency(struct device *device, long long bytes, struct statistics *latency, struct error *error);

/* For many sizes, with the kernels built once. */
struct chase {
    struct device *device;
    long long cache_bytes; /* this much of a working set is walked before the timing starts */
    struct kernel links;
    struct kernel walk;
    struct buffer cursor;
};

/* Close it whether or not this fails. */
bool chase_open(struct chase *chase, struct device *device, long long cache_bytes, struct error *error);
void chase_close(struct chase *chase);

/* Overwrites the first `bytes` of the buffer. */
bool chase_measure(struct chase *chase, const struct buffer *buffer, long long bytes,
                   struct statistics *latency, struct error *error);

#endif
