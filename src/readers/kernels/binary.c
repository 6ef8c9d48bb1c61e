#include "base/text.h"
#include "readers/kernels/elf_file.h"

#include <ar.h>

#define THIN_ARCHIVE_MAGIC "!<thin>\n"

static bool is_bundle(struct span bytes) {
    return span_starts(bytes, BUNDLE_MAGIC) || span_starts(bytes, PACKED_BUNDLE_MAGIC);
}

bool is_binary(struct span bytes) {
    return span_starts(bytes, ELF_MAGIC) || span_starts(bytes, FATBIN_MAGIC) || is_bundle(bytes) ||
           span_starts(bytes, ARMAG) || span_starts(bytes, THIN_ARCHIVE_MAGIC);
}

static bool list_host_code(struct span bytes, struct container *container, struct error *error) {
    struct elf_file file;
    bool ok = elf_file_open(&file, bytes, error);
    container->is_program = ok && file.header.e_type != ET_REL;
    for (size_t i = 0; ok && i < file.section_count; i++) {
        const struct elf_section *section = &file.sections[i];
        /* A linked program keeps its relocatable code too, but does not run it. */
        bool cuda = strcmp(section->name, ".nv_fatbin") == 0 ||
                    (strcmp(section->name, "__nv_relfatbin") == 0 && file.header.e_type == ET_REL);
        bool hip = strcmp(section->name, ".hip_fatbin") == 0;
        container->list->uncompiled +=
            strcmp(section->name, ".llvm.offloading") == 0 ||
            strncmp(section->name, BUNDLE_MAGIC "hip", sizeof BUNDLE_MAGIC + 2) == 0;
        if ((cuda || hip) && !(elf_file_use_section(&file, section, error) &&
                               (cuda ? list_fatbins : list_bundles)(section->bytes, container, error)))
            kernels_fault(container->list, container->place, error);
    }
    elf_file_close(&file);
    return ok;
}

/* An archive may also hold files of other kinds, which have no kernels. */
static void list_object(struct span bytes, struct container *container) {
    struct error error;
    bool ok = true;
    uint64_t machine = span_number(bytes, offsetof(Elf64_Ehdr, e_machine), 2);
    if (span_starts(bytes, FATBIN_MAGIC))
        ok = list_fatbins(bytes, container, &error);
    else if (is_bundle(bytes))
        ok = list_bundles(bytes, container, &error);
    else if (span_starts(bytes, ELF_MAGIC) && (machine == EM_CUDA || machine == EM_AMDGPU))
        container_add(
            container,
            &(struct member){.bytes = bytes, .read = machine == EM_CUDA ? read_cubin : read_code_object});
    else if (span_starts(bytes, ELF_MAGIC))
        ok = list_host_code(bytes, container, &error);
    if (!ok)
        kernels_fault(container->list, container->place, &error);
}

static bool list_archive(struct span bytes, struct container *container, struct error *error) {
    const char *path = container->place;
    Elf *archive = elf_from_span(bytes);
    uint64_t end = SARMAG;
    Elf_Cmd command = ELF_C_READ_MMAP;
    for (Elf *entry; archive && (entry = elf_begin(-1, command, archive)); elf_end(entry)) {
        const Elf_Arhdr *header = elf_getarhdr(entry);
        struct span contents;
        command = ELF_C_NULL;
        if (!header || header->ar_size < 0 ||
            !span_part(bytes, (uint64_t)elf_getbase(entry), (uint64_t)header->ar_size, &contents))
            continue;
        char place[1024] = "";
        text_append(place, sizeof place, "%s(%s)", path, header->ar_name);
        container->place = place;
        list_object(contents, container);
        container->place = path;
        end = (uint64_t)elf_getbase(entry) + contents.size;
        command = elf_next(entry);
    }
    elf_end(archive);
    /* Members are padded to an even size. */
    return end + 1 >= bytes.size ||
           fail(error, STATUS_INPUT, "the archive is truncated or corrupt after byte %llu",
                (unsigned long long)end);
}

void read_binary(struct span bytes, bool mapped, const char *path, struct kernel_list *list) {
    struct container container = {.file = bytes, .place = path, .mapped = mapped, .list = list};
    struct error error;
    bool ok = true;
    if (span_starts(bytes, THIN_ARCHIVE_MAGIC))
        ok = fail(&error, STATUS_INPUT,
                  "a thin archive only names its objects; inspect those ('ar t' lists them)");
    else if (span_starts(bytes, ARMAG))
        ok = list_archive(bytes, &container, &error);
    else
        list_object(bytes, &container);
    if (!ok)
        kernels_fault(list, path, &error);
    container_read_members(&container);
}
