#include "cli/kernel_files.h"

#include "base/demangle.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_NOTES_PRINTED = 20, MOST_ARCHS_NAMED = 20 };

const struct option_spec BUILD_OPTIONS[] = {
    {"define", "NAME[=VALUE]", "for a source: define a macro; may be repeated", 'D'},
    {"include", "DIR", "for a source: look for headers there; may be repeated", 'I'},
    {"compiler-option", "OPTION", "for a source: pass this on, such as -std=c++20; may be repeated", 'X'},
    {"instantiate", "NAME", "for a source: a template to compile, such as 'fold<4>' (needs NVRTC)", 0},
    {"compiler", "nvcc|nvrtc", "for a source (default: nvcc if it is installed)", 0},
    {0},
};

bool build_from_options(const struct invocation *call, struct build *build, struct error *error) {
    static const char *const PASSED[][2] = {{"define", "-D"}, {"include", "-I"}, {"compiler-option", ""}};
    const char *value;
    *build = (struct build){.options = allocate((size_t)call->option_count, sizeof *build->options),
                            .expressions = allocate((size_t)call->option_count, sizeof *build->expressions)};
    for (int i = 0; i < COUNT_OF(PASSED); i++)
        for (int cursor = 0; (value = option_next(call, PASSED[i][0], &cursor));) {
            char *text = NULL;
            build->options[build->option_count++] =
                or_exit(asprintf(&text, "%s%s", PASSED[i][1], value) < 0 ? NULL : text);
        }
    for (int cursor = 0; (value = option_next(call, "instantiate", &cursor));)
        build->expressions[build->expression_count++] = value;
    if (!(value = option(call, "compiler")))
        return true;
    build->compiler = strcasecmp(value, "nvrtc") == 0 ? COMPILER_NVRTC : COMPILER_NVCC;
    if (build->compiler == COMPILER_NVCC && strcasecmp(value, "nvcc") != 0)
        return fail(error, STATUS_INPUT, "--compiler is nvcc or nvrtc, not '%.60s'", value);
    return build->compiler == COMPILER_NVRTC || build->expression_count == 0 ||
           fail(error, STATUS_INPUT, "--instantiate needs --compiler nvrtc");
}

void build_free(struct build *build) {
    for (int i = 0; i < build->option_count; i++)
        free(build->options[i]);
    free(build->options);
    free(build->expressions);
}

void target_of(const struct gpu *gpu, const char *typed, char arch[ARCH_SIZE]) {
    size_t length = strlen(typed);
    arch_copy(arch, gpu->arch->label.name);
    if (!gpu->product && sm_number(arch) && length > 1 && isdigit((unsigned char)typed[length - 2]) &&
        strchr("aAfF", typed[length - 1]))
        text_append(arch, ARCH_SIZE, "%c", tolower((unsigned char)typed[length - 1]));
}

void print_kernel_notes(const struct kernel_list *list) {
    size_t printed = list->note_count < MOST_NOTES_PRINTED ? list->note_count : MOST_NOTES_PRINTED;
    fflush(stdout);
    for (size_t i = 0; i < printed; i++)
        notice("%s", list->notes[i]);
    if (printed < list->note_count)
        notice("%zu more warnings are left out", list->note_count - printed + list->notes_left_out);
}

bool load_kernels(char *const *paths, int count, const struct build *build, struct kernel_list *list,
                  struct source *kept, struct error *error) {
    for (int i = 0; i < count; i++) {
        size_t before = list->count + list->faults;
        if (!read_kernels(paths[i], build, list, kept, error))
            return false;
        if (count > 1 && list->count + list->faults == before)
            kernels_warn(list, "%s: no kernels", paths[i]);
    }
    kernels_settle(list, build->target_count == 1 ? build->targets[0] : "");
    if (list->count > 0)
        return true;
    print_kernel_notes(list);
    if (list->faults > 0)
        return fail(error, STATUS_INPUT, "%s", "");
    const char *name = count > 1 ? "these files" : strcmp(*paths, "-") == 0 ? "standard input" : *paths;
    if (list->uncompiled > 0)
        return fail(error, STATUS_INPUT,
                    "no kernels found in %s: PTX and bitcode have no registers yet. Build machine code "
                    "too (nvcc -arch=sm_90), inspect the linked program, or build with -Xptxas -v and "
                    "inspect the log",
                    name);
    return fail(error, STATUS_INPUT,
                "no kernels found in %s. To get them into a log, rebuild with -Xptxas -v (nvcc) or "
                "-Rpass-analysis=kernel-resource-usage (hipcc), and keep standard error (2>&1); or inspect "
                "the object or library",
                name);
}

bool name_matches(const char *name, const char *pattern) {
    if (strstr(name, pattern))
        return true;
    char *demangled = demangle(name);
    char *anywhere = NULL;
    anywhere = or_exit(asprintf(&anywhere, "*%s*", pattern) < 0 ? NULL : anywhere);
    bool matches =
        strstr(demangled, pattern) ||
        (strpbrk(pattern, "*?") && (fnmatch(anywhere, demangled, 0) == 0 || fnmatch(anywhere, name, 0) == 0));
    free(anywhere);
    free(demangled);
    return matches;
}

int build_fitness(const char *built, const char *arch) {
    int sm = sm_number(built);
    if (same_chip(built, arch))
        return sm + 1;
    return sm > 0 && sm / 10 == sm_number(arch) / 10 && sm < sm_number(arch) && !text_ends_with(built, "a")
               ? sm + 1
               : 0;
}

bool keep_builds_for(struct kernel_list *list, const char *arch) {
    json_t *fittest = or_exit(json_object());
    for (const struct kernel_record *kernel = list->kernels; kernel < list->kernels + list->count; kernel++)
        if (build_fitness(kernel->arch, arch) > number_at(fittest, kernel->name))
            put(fittest, kernel->name, json_integer(build_fitness(kernel->arch, arch)));
    bool any = json_object_size(fittest) > 0;
    /* A kernel that is still of no architecture stays, so that its failure is seen. */
    for (struct kernel_record *kernel = list->kernels; any && kernel < list->kernels + list->count;
         kernel++) {
        int fit = build_fitness(kernel->arch, arch);
        if (*kernel->arch && (fit == 0 || fit < number_at(fittest, kernel->name)))
            kernel_drop(kernel);
    }
    kernels_compact(list);
    json_decref(fittest);
    return any;
}

struct phrase describe_archs(const struct kernel_list *list) {
    const char *seen[MOST_ARCHS_NAMED];
    int count = 0;
    for (size_t i = 0; i < list->count && count < MOST_ARCHS_NAMED; i++) {
        int place = 0;
        while (place < count && strcmp(seen[place], list->kernels[i].arch) != 0)
            place++;
        if (place == count)
            seen[count++] = list->kernels[i].arch;
    }
    struct phrase phrase = {""};
    for (int i = 0; i < count; i++)
        phrase_list(&phrase, i, count, *seen[i] ? seen[i] : "an architecture that it does not name");
    return phrase;
}
