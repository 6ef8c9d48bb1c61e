/* Integer arithmetic that can show its working, and the vendor models built from it. */
#ifndef GPUOCC_MODEL_ARITHMETIC_H
#define GPUOCC_MODEL_ARITHMETIC_H

#include "model/occupancy.h"

#include <stddef.h>

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

/* Most units are powers of two, and a shift is several times faster than a division. */
static inline int units_in(unsigned value, int unit) {
    return (int)((unit & (unit - 1)) == 0 ? value >> __builtin_ctz((unsigned)unit) : value / (unsigned)unit);
}

static inline int ceil_div(int value, int divisor) {
    return units_in((unsigned)value + (unsigned)divisor - 1, divisor);
}

static inline int round_to(int value, int unit) {
    return (unit & (unit - 1)) == 0 ? (value + unit - 1) & -unit : ceil_div(value, unit) * unit;
}

/* The first size that holds `bytes`, or the last. */
static inline int next_size(const struct int_list *sizes_kib, int bytes) {
    int index = 0;
    while (index < sizes_kib->count - 1 && sizes_kib->item[index] * KIB < bytes)
        index++;
    return sizes_kib->item[index] * KIB;
}

static inline void topic(struct working *working, enum limit limit) {
    if (working)
        working->topic = limit;
}

static inline int record(struct working *working, enum operation operation, const char *meaning, int left,
                         int right, int result) {
    if (working && working->count < MAX_STEPS)
        working->step[working->count++] =
            (struct step){working->topic, operation, meaning, left, right, result};
    return result;
}

static inline int given(struct working *working, const char *meaning, int value) {
    return record(working, OP_GIVEN, meaning, value, 0, value);
}

static inline int add(struct working *working, const char *meaning, int a, int b) {
    return record(working, OP_ADD, meaning, a, b, a + b);
}

static inline int multiply(struct working *working, const char *meaning, int a, int b) {
    long long product = (long long)a * b;
    return record(working, OP_MULTIPLY, meaning, a, b, product > INT_MAX ? INT_MAX : (int)product);
}

static inline int divide_down(struct working *working, const char *meaning, int a, int b) {
    return record(working, OP_DIVIDE_DOWN, meaning, a, b, (int)((unsigned)a / (unsigned)b));
}

/* For a divisor that seldom changes from one call to the next. */
static inline int share_out(struct working *working, const char *meaning, int a, int parts) {
    return record(working, OP_DIVIDE_DOWN, meaning, a, parts, units_in((unsigned)a, parts));
}

static inline int divide_up(struct working *working, const char *meaning, int a, int b) {
    return record(working, OP_DIVIDE_UP, meaning, a, b, ceil_div(a, b));
}

static inline int round_up(struct working *working, const char *meaning, int value, int unit) {
    return record(working, OP_ROUND_UP, meaning, value, unit, round_to(value, unit));
}

static inline int round_to_size(struct working *working, const char *meaning, int bytes,
                                const struct int_list *sizes_kib) {
    return record(working, OP_NEXT_SIZE, meaning, bytes, 0, next_size(sizes_kib, bytes));
}

static inline int smaller(struct working *working, const char *meaning, int a, int b) {
    return record(working, OP_MIN, meaning, a, b, min_int(a, b));
}

static inline int larger(struct working *working, const char *meaning, int a, int b) {
    return record(working, OP_MAX, meaning, a, b, max_int(a, b));
}

/* Checked before any arithmetic, so that no request can overflow it. The first refusal stands. */
static inline bool exceeds(struct occupancy *result, const char *what, long long asked, long long allowed) {
    if (asked <= allowed)
        return false;
    if (!result->refusal.what)
        result->refusal = (struct refusal){what, asked, allowed, false};
    return true;
}

static inline int fewest_blocks(const struct occupancy *result) {
    int blocks = UNLIMITED;
#pragma GCC unroll 8
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        blocks = min_int(blocks, result->limit[limit]);
    return blocks;
}

static inline void start_with_no_limits(struct occupancy *result) {
    result->refusal.what = NULL;
    result->api_blocks = result->simds = result->llvm_waves = 0;
    result->units = 1;
#pragma GCC unroll 8
    for (int limit = 0; limit < LIMIT_COUNT; limit++) {
        result->limit[limit] = UNLIMITED;
        result->demand[limit] = (struct demand){0};
    }
}

/* Each fills in the limits and demands of a result that starts with none, as nvidia_limits does. */
void amd_limits(const struct arch *arch, const struct launch *launch, struct occupancy *result,
                struct working *working);
void intel_limits(const struct arch *arch, const struct launch *launch, struct occupancy *result,
                  struct working *working);

#endif
