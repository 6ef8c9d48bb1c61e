/* An ELF image in memory, with every section checked to lie inside it. */
#ifndef GPUOCC_READERS_KERNELS_ELF_FILE_H
#define GPUOCC_READERS_KERNELS_ELF_FILE_H

#include "readers/kernels/binary.h"

#include <gelf.h>

struct elf_section {
    const char *name;
    GElf_Shdr header;
    struct span bytes; /* empty where the file has none, or they are cut off */
};

struct elf_file {
    Elf *elf;
    GElf_Ehdr header;
    struct elf_section *sections;
    size_t section_count;
    size_t symbol_count;
    size_t symbol_names;
    Elf_Data *symbols;
    Elf_Data *extended_indexes;
    size_t allowance;
};

struct elf_symbol {
    const char *name;
    GElf_Sym entry;
    size_t section; /* 0 when it is in none */
};

Elf *elf_from_span(struct span bytes);

/* Close it whether or not this fails. */
bool elf_file_open(struct elf_file *file, struct span bytes, struct error *error);
void elf_file_close(struct elf_file *file);

bool elf_file_load_symbols(struct elf_file *file, struct error *error);
bool elf_file_symbol(const struct elf_file *file, size_t index, struct elf_symbol *symbol,
                     struct error *error);

/* Call before reading a section or copying a name. Fails for a section that is cut off, or once more has been
   read than the file could hold, which is how overlapping entries would make a small file slow. */
bool elf_file_use_section(struct elf_file *file, const struct elf_section *section, struct error *error);
bool elf_file_use_name(struct elf_file *file, const char *name, struct error *error);

#endif
