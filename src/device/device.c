#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "device/backend.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct device_ops *const BACKENDS[BACKEND_COUNT] = {&CUDA_OPS, &OPENCL_OPS};

bool load_symbols(const char *library, const struct symbol *symbols, int count, struct error *error) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        return fail(error, STATUS_DEVICE, "%s", dlerror());
    for (int i = 0; i < count; i++) {
        void *address = dlsym(handle, symbols[i].name);
        if (!address && !symbols[i].optional)
            return fail(error, STATUS_DEVICE, "%s is too old: it lacks %s", library, symbols[i].name);
        memcpy(symbols[i].pointer, &address, sizeof address);
    }
    return true;
}

const struct remedy *remedy_for(const struct remedy *remedies, int code) {
    while (remedies->code != 0 && remedies->code != code)
        remedies++;
    return remedies;
}

void inventory_add(struct inventory *inventory, const struct device_info *info) {
    inventory->devices = grow(inventory->devices, (size_t)inventory->device_count, sizeof *info);
    inventory->devices[inventory->device_count++] = *info;
}

void inventory_add_problem(struct inventory *inventory, const struct error *problem) {
    inventory->problems = grow(inventory->problems, (size_t)inventory->problem_count, sizeof *problem);
    inventory->problems[inventory->problem_count++] = *problem;
}

struct inventory inventory_take(enum backend only) {
    struct inventory inventory = {0};
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (only == backend || only == BACKEND_COUNT)
            BACKENDS[backend]->list(&inventory);
    return inventory;
}

void inventory_free(struct inventory *inventory) {
    free(inventory->devices);
    free(inventory->problems);
}

static const struct device_info *first_of_type(const struct inventory *inventory, enum device_type type) {
    for (int i = 0; i < inventory->device_count; i++)
        if (inventory->devices[i].type == type)
            return &inventory->devices[i];
    return NULL;
}

static void list_alternatives(const struct inventory *inventory, struct error *error) {
    for (int i = 0; i < inventory->device_count; i++)
        text_append(error->message, sizeof error->message, "\n  there is %s (%s)", inventory->devices[i].id,
                    inventory->devices[i].name);
    for (int i = 0; i < inventory->problem_count; i++)
        text_append(error->message, sizeof error->message, "\n  %s", inventory->problems[i].message);
}

bool device_choose_among(enum backend only, struct device_info *info, struct error *error) {
    /* OpenCL is slow to start, so it is asked only when CUDA has nothing. */
    struct inventory inventory = inventory_take(only == BACKEND_COUNT ? BACKEND_CUDA : only);
    if (inventory.device_count == 0 && only == BACKEND_COUNT)
        OPENCL_OPS.list(&inventory);
    const struct device_info *found = first_of_type(&inventory, DEVICE_GPU);
    if (!found && (found = first_of_type(&inventory, DEVICE_CPU)))
        notice("found no GPU, so using the CPU device %s ('gpuocc devices' says why)", found->id);
    if (found) {
        *info = *found;
    } else {
        error_set(error, STATUS_DEVICE, "found no device");
        list_alternatives(&inventory, error);
    }
    inventory_free(&inventory);
    return found;
}

static bool choose_numbered(enum backend backend, long long number, struct device_info *info,
                            struct error *error) {
    char id[sizeof info->id] = "";
    text_append(id, sizeof id, "%s:%lld", BACKENDS[backend]->name, number);
    struct inventory inventory = inventory_take(backend);
    bool found = false;
    for (int i = 0; i < inventory.device_count && !found; i++)
        if ((found = strcmp(inventory.devices[i].id, id) == 0))
            *info = inventory.devices[i];
    if (!found) {
        error_set(error, STATUS_DEVICE, "found no device %s", id);
        list_alternatives(&inventory, error);
    }
    inventory_free(&inventory);
    return found;
}

bool device_choose(const char *id, struct device_info *info, struct error *error) {
    if (!id)
        return device_choose_among(BACKEND_COUNT, info, error);
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        size_t length = strlen(BACKENDS[backend]->name);
        long long number = 0;
        if (strncasecmp(id, BACKENDS[backend]->name, length) == 0 &&
            (!id[length] || (id[length] == ':' && parse_integer(id + length + 1, 0, 9999, &number, error))))
            return choose_numbered(backend, number, info, error);
    }
    return fail(error, STATUS_INPUT,
                "--device is cuda:N or opencl:N, not '%.60s' ('gpuocc devices' lists them)", id);
}

bool device_open(struct device *device, const struct device_info *info, struct error *error) {
    *device = (struct device){.info = *info, .ops = BACKENDS[info->backend]};
    if (device->ops->open(device, error))
        return true;
    device_close(device);
    return fail_in(error, "%s", info->id);
}

void device_close(struct device *device) {
    device->ops->close(device);
    free(device->state);
    device->state = NULL;
}
