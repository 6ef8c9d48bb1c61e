#include "base/demangle.h"
#include "base/memory.h"
#include "base/workers.h"
#include "report/inspection.h"

#include <stdlib.h>

enum { ROWS_A_BATCH = 4096 };

enum side { BOTH, NVIDIA_ONLY, AMD_ONLY };

static const struct {
    const char *key;
    enum fact fact;
    enum side side;
} FACTS[] = {
    {"regs", FACT_REGS, NVIDIA_ONLY},
    {"smem", FACT_SMEM, BOTH},
    {"dyn_smem", FACT_DYN_SMEM, BOTH},
    {"barriers", FACT_BARRIERS, BOTH},
    {"stack", FACT_STACK, BOTH},
    {"cumulative_stack", FACT_CUMULATIVE_STACK, BOTH},
    {"spill_stores", FACT_SPILL_STORES, BOTH},
    {"spill_loads", FACT_SPILL_LOADS, BOTH},
    {"vgprs", FACT_REGS, AMD_ONLY},
    {"agprs", FACT_AGPRS, BOTH},
    {"sgprs", FACT_SGPRS, BOTH},
    {"reserved_vgprs", FACT_RESERVED_VGPRS, BOTH},
    {"vgpr_spills", FACT_VGPR_SPILLS, BOTH},
    {"sgpr_spills", FACT_SGPR_SPILLS, BOTH},
    {"wave", FACT_WAVE, BOTH},
    {"max_threads", FACT_MAX_THREADS, BOTH},
    {"required_threads", FACT_REQUIRED_THREADS, BOTH},
    {"cluster", FACT_CLUSTER, BOTH},
};

static json_t *above_zero(int value) {
    return json_count(value > 0 ? value : UNSTATED);
}

static void put_steps(json_t *object, const struct inspected *row) {
    static const char *const KEYS[RESOURCE_COUNT] = {"", "regs", "smem", "barriers", "agprs", "sgprs"};
    struct steps steps = inspected_steps(row);
    json_t *up = json_object();
    json_t *down = json_object();
    put(up, "blocks_per_sm", above_zero(steps.blocks_up));
    put(up, "occupancy", json_positive(steps.share_up));
    for (enum resource resource = RESOURCE_REGS; resource < RESOURCE_COUNT; resource++) {
        put(up, KEYS[resource], above_zero(steps.shed[resource]));
        if (resource <= RESOURCE_SMEM)
            put(down, KEYS[resource], above_zero(steps.add[resource]));
    }
    put(object, "step_up", up);
    put(object, "step_down", down);
}

json_t *inspected_json(const struct inspected *row) {
    static const char *const SIZINGS[] = {"given", "required", "best"};
    const struct kernel_record *kernel = row->kernel;
    bool known = row->blocks != UNSTATED;
    enum side other_side = kernel->origin == ORIGIN_AMD ? NVIDIA_ONLY : AMD_ONLY;
    char *demangled = demangle(kernel->name);
    json_t *object = json_object();
    put(object, "name", json_text(kernel->name));
    put(object, "demangled", json_text(demangled));
    free(demangled);
    put(object, "arch", json_text(kernel->arch));
    put(object, "file", json_text(kernel->file));
    for (int i = 0; i < COUNT_OF(FACTS); i++)
        put(object, FACTS[i].key,
            json_count(FACTS[i].side == other_side ? UNSTATED : kernel->fact[FACTS[i].fact]));
    put(object, "cu_mode",
        kernel->fact[FACT_CU_MODE] == UNSTATED ? json_null() : json_boolean(kernel->fact[FACT_CU_MODE]));
    put(object, "failed", json_boolean(kernel->flaw == FLAW_FAILED));
    put(object, "gpu", json_text(row->arch ? row->arch->label.name : NULL));
    put(object, "threads", json_count(row->threads));
    put(object, "threads_from", json_text(known ? SIZINGS[row->sizing] : NULL));
    put(object, "blocks_per_sm", json_count(row->blocks));
    put(object, "occupancy", known ? json_real(row->share) : json_null());

    struct occupancy occupancy = {0};
    if (known) {
        struct launch launch = inspected_launch(row);
        occupancy_compute(row->arch, &launch, &occupancy);
    }
    int warps = row->blocks * occupancy.warps_per_block;
    put(object, "warps_per_sm", json_count(known ? warps : UNSTATED));
    put(object, "waves_per_simd", occupancy.simds ? json_real((double)warps / occupancy.simds) : json_null());
    json_t *limiters = known ? json_array() : json_null();
    for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (row->limiters >> limit & 1)
            json_array_append_new(limiters, json_string_nocheck(LIMIT_KEYS[limit]));
    put(object, "limiters", limiters);
    put(object, "reason", json_text(inspected_reason(row).text));
    put_steps(object, row);
    return object;
}

bool kernel_from_json(const json_t *object, struct kernel_record *kernel, struct error *error) {
    *kernel = (struct kernel_record){.flaw = json_is_true(json_object_get(object, "failed")) ? FLAW_FAILED
                                                                                             : FLAW_NONE};
    arch_copy(kernel->arch, text_at(object, "arch"));
    kernel->origin = json_is_number(json_object_get(object, "vgprs")) ? ORIGIN_AMD : ORIGIN_CUBIN;
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        kernel->fact[fact] = UNSTATED;
    kernel->fact[FACT_CU_MODE] = json_is_true(json_object_get(object, "cu_mode"));
    for (int i = 0; i < COUNT_OF(FACTS); i++) {
        const json_t *value = json_object_get(object, FACTS[i].key);
        double number = json_number_value(value);
        if (!value || json_is_null(value))
            continue;
        if (!json_is_number(value) || number < 0 || number > MAX_KERNEL_FIGURE)
            return fail(error, STATUS_INPUT, "'%s' must be null or a number from 0 to %d", FACTS[i].key,
                        MAX_KERNEL_FIGURE);
        kernel->fact[FACTS[i].fact] = (int)number;
    }
    return true;
}

/* For a large library, making the rows costs more than reading it, so that is shared out too. */
struct batch {
    const struct inspected *rows;
    enum format format;
    json_t *objects[ROWS_A_BATCH];
    char *texts[ROWS_A_BATCH];
};

static void make_row(void *context, size_t item, int worker) {
    struct batch *batch = context;
    (void)worker;
    batch->objects[item] = inspected_json(&batch->rows[item]);
    if (batch->format == FORMAT_JSON) {
        batch->texts[item] = or_exit(json_dumps(batch->objects[item], JSON_REAL_PRECISION(12)));
        json_decref(batch->objects[item]);
    }
}

static void open_document(const struct kernel_list *list) {
    json_t *head = document_new("inspect");
    json_t *warnings = json_array();
    for (size_t i = 0; i < list->note_count; i++)
        json_array_append_new(warnings, json_text(list->notes[i]));
    put(head, "faults", json_integer((json_int_t)list->faults));
    put(head, "warnings", warnings);
    putchar('{');
    json_dumpf(head, stdout, JSON_EMBED);
    fputs(", \"kernels\": [", stdout);
    json_decref(head);
}

void print_inspection_data(const struct inspection *inspection, enum format format) {
    struct row_stream stream = {format, "inspect", "kernels", 0};
    struct batch *batch = allocate(1, sizeof *batch);
    if (format == FORMAT_JSON)
        open_document(inspection->list);
    for (size_t first = 0; first < inspection->count; first += ROWS_A_BATCH) {
        size_t count = inspection->count - first < ROWS_A_BATCH ? inspection->count - first : ROWS_A_BATCH;
        batch->rows = inspection->rows + first;
        batch->format = format;
        share_work(count, make_row, batch);
        for (size_t i = 0; i < count && format == FORMAT_CSV; i++)
            row_stream_put(&stream, batch->objects[i]);
        for (size_t i = 0; i < count && format == FORMAT_JSON; i++) {
            printf("%s\n%s", first + i ? "," : "", batch->texts[i]);
            free(batch->texts[i]);
        }
    }
    if (format == FORMAT_JSON)
        puts("\n]}");
    free(batch);
}
