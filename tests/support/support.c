#include "support/support.h"

#include "base/file.h"
#include "base/text.h"
#include "readers/csv_file.h"

#include <stdlib.h>

struct gpu gpu_named(const char *name) {
    struct database database = database_built_in();
    struct gpu gpu;
    struct error error;
    if (!database_find(&database, name, &gpu, &error))
        fail_msg("%s", error.message);
    return gpu;
}

struct launch launch_of(int threads, int regs, int smem) {
    struct launch launch = DEFAULT_LAUNCH;
    launch.threads = threads;
    launch.regs = regs;
    launch.smem = smem;
    return launch;
}

struct occupancy occupancy_on(const char *name, struct launch launch) {
    struct occupancy occupancy;
    occupancy_compute(gpu_named(name).arch, &launch, &occupancy);
    return occupancy;
}

struct table {
    json_t *headings;
    json_t *rows;
};

static bool is_heading(const char *text) {
    return *text != '\0';
}

static bool on_header(void *context, const struct csv_row *row, struct error *error) {
    (void)error;
    for (int i = 0; i < row->count; i++)
        json_array_append_new(((struct table *)context)->headings, json_string(row->cells[i]));
    return true;
}

static bool on_row(void *context, const struct csv_row *row, struct error *error) {
    (void)error;
    struct table *table = context;
    json_t *object = json_object();
    for (int i = 0; i < row->count; i++)
        json_object_set_new(object, json_string_value(json_array_get(table->headings, (size_t)i)),
                            json_string(row->cells[i]));
    return json_array_append_new(table->rows, object) == 0;
}

json_t *read_table(const char *name) {
    char path[NAME_LIST_SIZE] = "";
    text_append(path, sizeof path, "tests/data/%s", name);
    struct table table = {json_array(), json_array()};
    struct error error;
    FILE *file = file_open(path, &error);
    if (!file ||
        !csv_read(file, path, &(struct csv_handler){is_heading, "headings", 0, on_header, on_row, &table},
                  &error))
        fail_msg("%s", error.message);
    file_close(file);
    json_decref(table.headings);
    return table.rows;
}

const char *cell(const json_t *row, const char *column) {
    const char *text = json_string_value(json_object_get(row, column));
    if (!text)
        fail_msg("no column '%s'", column);
    return text ? text : "";
}

int int_cell(const json_t *row, const char *column) {
    return (int)strtol(cell(row, column), NULL, 10);
}

int random_between(int low, int high) {
    static unsigned short state[3] = {0x330e, 0x1234, 0xabcd};
    return (int)(low + nrand48(state) % ((long)high - low + 1));
}
