/* "Did you mean": keeps the few names nearest to a wrong one. */
#ifndef GPUOCC_BASE_NEAREST_H
#define GPUOCC_BASE_NEAREST_H

#include "base/error.h"

enum { NEAREST_KEPT = 4 };

struct nearest {
    const char *wanted;
    int count;
    const char *name[NEAREST_KEPT];
    int distance[NEAREST_KEPT];
};

/* Judges by `spelling` and remembers `name`, which must outlive the search. */
void nearest_offer(struct nearest *nearest, const char *spelling, const char *name);

/* Appends "; did you mean a, b or c?" if any name came near. */
void nearest_suggest(const struct nearest *nearest, struct error *error);

#endif
