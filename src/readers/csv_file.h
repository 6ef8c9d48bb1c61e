/* A CSV file read a row at a time, in constant memory, as spreadsheets and people save it. */
#ifndef GPUOCC_READERS_CSV_FILE_H
#define GPUOCC_READERS_CSV_FILE_H

#include "base/error.h"

#include <stdio.h>

enum { CSV_MAX_ROW_BYTES = 1 << 20 };

struct csv_row {
    char **cells; /* trimmed; valid during the call */
    int count;
    long long line;
};

struct csv_handler {
    /* The first line with a cell that this accepts is the header; titles and logs above it are skipped. */
    bool (*is_heading)(const char *cell);
    const char *wanted; /* for the error when there is none, such as "a 'threads' column" */
    int max_lines_above;
    /* An error from either gets the file and line put before it. Empty rows are left out. */
    bool (*on_header)(void *context, const struct csv_row *row, struct error *error);
    bool (*on_row)(void *context, const struct csv_row *row, struct error *error);
    void *context;
};

/* Cells are separated by commas, semicolons or tabs: whichever the header uses. */
bool csv_read(FILE *file, const char *path, const struct csv_handler *handler, struct error *error);

#endif
