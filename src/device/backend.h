/* What the back ends share. */
#ifndef GPUOCC_DEVICE_BACKEND_H
#define GPUOCC_DEVICE_BACKEND_H

#include "device/device.h"

extern const struct device_ops CUDA_OPS;
extern const struct device_ops OPENCL_OPS;

void inventory_add(struct inventory *inventory, const struct device_info *info);
void inventory_add_problem(struct inventory *inventory, const struct error *problem);

struct symbol {
    const char *name;
    void *pointer; /* to the function pointer */
    bool optional;
};

/* The library stays open: drivers leave threads and exit handlers behind. */
bool load_symbols(const char *library, const struct symbol *symbols, int count, struct error *error);

/* An error code's name and what to do about it. Tables end in an entry for all other codes. */
struct remedy {
    int code;
    const char *name;
    enum failure failure;
    const char *next_step;
};

const struct remedy *remedy_for(const struct remedy *remedies, int code);

#endif
