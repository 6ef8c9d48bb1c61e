/* -Rpass-analysis=kernel-resource-usage, as printed or as a YAML record. Every line of a function carries its
   place in the source, which tells parallel compilers apart. */
#include "base/memory.h"
#include "base/text.h"
#include "readers/kernels/log.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define NAME_FACT FACT_COUNT

static const struct {
    const char *printed;
    const char *recorded;
    enum fact fact;
} KEYS[] = {
    {"Function Name:", "- FunctionName:", NAME_FACT},
    {"TotalSGPRs:", "- NumSGPR:", FACT_SGPRS},
    {"SGPRs:", "- NumSGPR:", FACT_SGPRS},
    {"VGPRs:", "- NumVGPR:", FACT_REGS},
    {"AGPRs:", "- NumAGPR:", FACT_AGPRS},
    {"ScratchSize [bytes/lane]:", "- ScratchSize:", FACT_STACK},
    {"ScratchSize [bytes/thread]:", "- ScratchSize:", FACT_STACK},
    {"SGPRs Spill:", "- SGPRSpill:", FACT_SGPR_SPILLS},
    {"VGPRs Spill:", "- VGPRSpill:", FACT_VGPR_SPILLS},
    {"LDS Size [bytes/block]:", "- BytesLDS:", FACT_SMEM},
};

/* Remarks never name their target; the command line above them may. */
struct target {
    char arch[ARCH_SIZE];
    bool several;
    bool used;
    int wave;
    int cu_mode;
};

struct remarks {
    struct log_cursor cursor;
    struct kernel_list *list;
    struct target target;
    json_t *blocks; /* for each place, the functions that may still be being described, the latest last */
    bool warned_of_targets;
};

static void read_command_line(struct target *target, const char *line) {
    static const char *const FLAGS[] = {"-offload-arch=", "-mcpu=", "-amdgpu-target="};
    for (int i = 0; i < COUNT_OF(FLAGS); i++) {
        for (const char *at = line; (at = find_words(at, FLAGS[i]));) {
            char arch[ARCH_SIZE];
            arch_copy(arch, at);
            if (!*arch)
                continue;
            if (target->used || !*target->arch)
                *target = (struct target){.wave = strstr(line, "-mwavefrontsize64") ? 64 : UNSTATED,
                                          .cu_mode = strstr(line, "-mcumode") ? 1 : UNSTATED};
            target->several |=
                (*target->arch && strcmp(arch, target->arch) != 0) || at[strcspn(at, " ,;=")] == ',';
            arch_copy(target->arch, arch);
        }
    }
}

static struct kernel_record *block_at(const struct remarks *remarks, const json_t *blocks, size_t index) {
    return &remarks->list->kernels[json_integer_value(json_array_get(blocks, index))];
}

static void start_block(struct remarks *remarks, json_t *blocks, const char *name, size_t length) {
    struct target *target = &remarks->target;
    size_t count = json_array_size(blocks);
    if (count > 0 && block_at(remarks, blocks, count - 1)->fact[FACT_VGPR_SPILLS] != UNSTATED &&
        (count == 1 || block_at(remarks, blocks, count - 1)->flaw != FLAW_INTERLEAVED))
        json_array_clear(blocks);
    json_array_append_new(blocks, json_integer((json_int_t)remarks->list->count));
    struct kernel_record *kernel =
        kernels_add(remarks->list, name, length, target->several ? "" : target->arch, ORIGIN_AMD);
    kernel->fact[FACT_WAVE] = target->wave;
    kernel->fact[FACT_CU_MODE] = target->cu_mode;
    target->used = true;
    if (!target->several)
        return;
    kernel->flaw = FLAW_SEVERAL_ARCHS;
    if (!remarks->warned_of_targets)
        kernels_warn(remarks->list,
                     "%s:%lld: these remarks are for several architectures and name none; "
                     "inspect the binary instead",
                     remarks->cursor.path, remarks->cursor.number);
    remarks->warned_of_targets = true;
}

static void on_figure(struct remarks *remarks, json_t *blocks, const char *place, enum fact fact, int value) {
    size_t count = json_array_size(blocks);
    struct kernel_record *latest = count ? block_at(remarks, blocks, count - 1) : NULL;
    /* A paste may have lost the line with the name. */
    if (!latest || (count == 1 && latest->flaw != FLAW_INTERLEAVED && latest->fact[fact] != UNSTATED &&
                    fact == FACT_SGPRS)) {
        char name[400] = "";
        text_append(name, sizeof name, "(unnamed, at %s)", place);
        start_block(remarks, blocks, name, strlen(name));
        latest = &remarks->list->kernels[remarks->list->count - 1];
    } else if (latest->fact[fact] != UNSTATED && latest->flaw != FLAW_INTERLEAVED) {
        kernels_warn(remarks->list,
                     "%s:%lld: interleaved remarks make the figures of %.80s ambiguous; "
                     "build with 'make -O' or -j1, or inspect the binary",
                     remarks->cursor.path, remarks->cursor.number, latest->name);
        for (size_t i = 0; i < count; i++)
            block_at(remarks, blocks, i)->flaw = FLAW_INTERLEAVED;
        while (json_array_size(blocks) > 1)
            json_array_remove(blocks, json_array_size(blocks) - 2);
    }
    latest->fact[fact] = value;
}

/* The last word with a colon before the key, other than "remark:". */
static void find_place(const char *line, const char *key, char *place, size_t size) {
    for (const char *at = skip_spaces(line); at < key;) {
        size_t length = strcspn(at, " \t");
        if (length > 1 && at[length - 1] == ':' && !after_words(at, "remark:"))
            snprintf(place, size, "%.*s", (int)(length - 1 < size ? length - 1 : size - 1), at);
        at = skip_spaces(at + length);
    }
}

static void on_remark(struct remarks *remarks, const char *line, const char *key, const char *value,
                      enum fact fact) {
    char place[256] = "";
    find_place(line, key, place, sizeof place);
    json_t *blocks = json_object_get(remarks->blocks, place);
    if (!blocks)
        json_object_set_new_nocheck(remarks->blocks, place, blocks = or_exit(json_array()));
    value = skip_spaces(value);
    if (!*value && !(value = log_line(&remarks->cursor)))
        return;
    value = skip_spaces(value);
    value += *value == '\'';
    if (fact != NAME_FACT) {
        on_figure(remarks, blocks, place, fact, leading_figure(value));
        return;
    }
    const char *suffix = strstr(value, "[-R");
    size_t length = suffix ? (size_t)(suffix - value) : strlen(value);
    while (length > 0 && strchr(" \t'", value[length - 1]))
        length--;
    start_block(remarks, blocks, value, length);
}

static void read_line(struct remarks *remarks, const char *line) {
    bool printed = strstr(line, "remark:") || strstr(line, "kernel-resource-usage]");
    const char *start = skip_spaces(line);
    for (int i = 0; (printed || *start == '-') && i < COUNT_OF(KEYS); i++) {
        const char *value =
            printed ? find_words(line, KEYS[i].printed) : after_words(start, KEYS[i].recorded);
        if (value) {
            const char *key = printed && value - line > (ptrdiff_t)strlen(KEYS[i].printed)
                                  ? value - strlen(KEYS[i].printed)
                                  : line;
            on_remark(remarks, line, key, value, KEYS[i].fact);
            return;
        }
    }
    if (strstr(line, "=gfx"))
        read_command_line(&remarks->target, line);
}

void read_amd_remarks(struct log_cursor cursor, struct kernel_list *list) {
    struct remarks remarks = {
        cursor, list, {.wave = UNSTATED, .cu_mode = UNSTATED}, or_exit(json_object()), false};
    for (const char *line; (line = log_line(&remarks.cursor));)
        read_line(&remarks, line);
    json_decref(remarks.blocks);

    for (size_t i = 0; i < list->count; i++) {
        struct kernel_record *kernel = &list->kernels[i];
        if (kernel->flaw == FLAW_INTERLEAVED) {
            for (enum fact fact = 0; fact < FACT_COUNT; fact++)
                kernel->fact[fact] = UNSTATED;
        } else if (kernel->fact[FACT_SMEM] == UNSTATED && kernel->fact[FACT_VGPR_SPILLS] != UNSTATED) {
            kernel_drop(kernel); /* only kernels have an LDS line */
        } else if (kernel->fact[FACT_SMEM] == UNSTATED || kernel->fact[FACT_REGS] == UNSTATED) {
            kernel->flaw = FLAW_CUT_SHORT;
            kernels_warn(list, "%s: the remarks on %.80s are incomplete", cursor.path, kernel->name);
        }
    }
}
