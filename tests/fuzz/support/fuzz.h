/* What a fuzz target defines, and what it may use. */
#ifndef GPUOCC_TESTS_FUZZ_H
#define GPUOCC_TESTS_FUZZ_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file in memory that holds the data until the next call. */
const char *fuzz_file(const uint8_t *data, size_t size);

/* Aborts unless the claim holds. */
void fuzz_require(bool holds, const char *claim);

/* Aborts unless the error blames the input and names its file. */
void fuzz_check_error(const struct error *error, const char *path);

#endif
