/* Makes one answer of what several tools said about a kernel. */
#include "base/memory.h"
#include "readers/kernels/kernel.h"

#include <stdlib.h>
#include <string.h>

enum { DRIVER_RESERVE = 1024, FIRST_SM_COUNTING_RESERVE = 90 };

typedef struct kernel_record *reference;

static int by_name_and_chip(const void *left, const void *right) {
    reference a = *(const reference *)left;
    reference b = *(const reference *)right;
    int order = strcmp(a->name, b->name);
    order = order ? order : sm_number(a->arch) - sm_number(b->arch);
    return order ? order : (a > b) - (a < b);
}

/* A link for one architecture does not name it, but the compilation did. */
static void inherit_arch(const reference *namesakes, size_t count) {
    const char *arch = NULL;
    for (size_t i = 0; i < count; i++) {
        if (namesakes[i]->origin != ORIGIN_PTXAS || !*namesakes[i]->arch)
            continue;
        if (arch && !same_chip(arch, namesakes[i]->arch))
            return;
        arch = namesakes[i]->arch;
    }
    for (size_t i = 0; arch && i < count; i++)
        if (namesakes[i]->origin == ORIGIN_NVLINK && !*namesakes[i]->arch)
            arch_copy(namesakes[i]->arch, arch);
}

/* Callees can raise a kernel's registers when it is linked. Only the compiler knows its spills. */
static void prefer_linked(const reference *same, size_t count) {
    static const enum fact FROM_COMPILER[] = {FACT_SPILL_STORES, FACT_SPILL_LOADS, FACT_BARRIERS};
    reference compiled = NULL;
    bool seen[ORIGIN_AMD + 1] = {false};
    for (size_t i = 0; i < count; i++) {
        seen[same[i]->origin] = true;
        compiled = same[i]->origin == ORIGIN_PTXAS ? same[i] : compiled;
    }
    for (size_t i = 0; compiled && i < count; i++)
        for (int j = 0; same[i]->origin == ORIGIN_NVLINK && j < COUNT_OF(FROM_COMPILER); j++)
            if (same[i]->fact[FROM_COMPILER[j]] == UNSTATED)
                same[i]->fact[FROM_COMPILER[j]] = compiled->fact[FROM_COMPILER[j]];
    for (size_t i = 0; i < count; i++)
        if ((same[i]->origin == ORIGIN_PTXAS && seen[ORIGIN_NVLINK]) ||
            (same[i]->origin == ORIGIN_UNLINKED_CUBIN && seen[ORIGIN_CUBIN]))
            kernel_drop(same[i]);
}

static void for_each_group(struct kernel_list *list, bool by_chip, void (*visit)(const reference *, size_t)) {
    reference *sorted = allocate(list->count, sizeof(reference));
    for (size_t i = 0; i < list->count; i++)
        sorted[i] = &list->kernels[i];
    qsort(sorted, list->count, sizeof(reference), by_name_and_chip);
    for (size_t first = 0, end; first < list->count; first = end) {
        for (end = first + 1; end < list->count && strcmp(sorted[end]->name, sorted[first]->name) == 0; end++)
            if (by_chip && sm_number(sorted[end]->arch) != sm_number(sorted[first]->arch))
                break;
        visit(sorted + first, end - first);
    }
    free(sorted);
}

static size_t count_from(const struct kernel_list *list, enum origin origin) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += list->kernels[i].origin == origin;
    return count;
}

/* A kernel that has no shared memory may show none even where the reserve is counted. */
static bool counts_reserve(const struct kernel_record *kernel) {
    int sm = sm_number(kernel->arch);
    return kernel->fact[FACT_SMEM] >= DRIVER_RESERVE &&
           ((kernel->origin == ORIGIN_CUBIN && sm >= FIRST_SM_COUNTING_RESERVE) ||
            (kernel->origin == ORIGIN_NVLINK && sm == FIRST_SM_COUNTING_RESERVE));
}

void kernels_settle(struct kernel_list *list, const char *assumed_arch) {
    if (count_from(list, ORIGIN_NVLINK) > 0)
        for_each_group(list, false, inherit_arch);
    for (size_t i = 0; i < list->count; i++) {
        struct kernel_record *kernel = &list->kernels[i];
        bool suits = (kernel->origin == ORIGIN_AMD) == (sm_number(assumed_arch) == 0);
        if (!*kernel->arch && suits && kernel->flaw != FLAW_SEVERAL_ARCHS)
            arch_copy(kernel->arch, assumed_arch);
        if (counts_reserve(kernel))
            kernel->fact[FACT_SMEM] -= DRIVER_RESERVE;
    }
    if (count_from(list, ORIGIN_NVLINK) + count_from(list, ORIGIN_UNLINKED_CUBIN) > 0) {
        for_each_group(list, true, prefer_linked);
        kernels_compact(list);
    }
    if (count_from(list, ORIGIN_UNLINKED_CUBIN) > 0)
        kernels_warn(list,
                     "some kernels are relocatable (-rdc): linking can raise their registers and stack, so "
                     "inspect the linked program for final figures");
}
