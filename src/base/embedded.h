/* Text files built into the program, such as kernels/. */
#ifndef GPUOCC_BASE_EMBEDDED_H
#define GPUOCC_BASE_EMBEDDED_H

#include <string.h>

struct embedded_file {
    const char *path;
    const char *text;
};

extern const struct embedded_file EMBEDDED_FILES[];

/* By its path in the source tree; NULL when there is none. */
static inline const char *embedded_text(const char *path) {
    const struct embedded_file *file = EMBEDDED_FILES;
    while (file->path && strcmp(file->path, path) != 0)
        file++;
    return file->text;
}

#endif
