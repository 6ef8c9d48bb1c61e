#include "fuzz/support/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void fuzz_require(bool holds, const char *claim) {
    if (holds)
        return;
    fprintf(stderr, "untrue: %s\n", claim);
    abort();
}

const char *fuzz_file(const uint8_t *data, size_t size) {
    static char path[32];
    static int file = -1;
    if (file < 0) {
        file = memfd_create("input", MFD_CLOEXEC);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    fuzz_require(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size,
                 "the input can be written");
    return path;
}

void fuzz_check_error(const struct error *error, const char *path) {
    fuzz_require(error->status == STATUS_INPUT, "bad input has status 2");
    fuzz_require(strstr(error->message, path), "an error names its file");
}
