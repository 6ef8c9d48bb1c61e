/* Kernels in what compilers print, wherever it is mixed into a build's output. */
#ifndef GPUOCC_READERS_KERNELS_LOG_H
#define GPUOCC_READERS_KERNELS_LOG_H

#include "readers/kernels/kernel.h"

/* Overwrites the text, which must be followed by a NUL and hold no other. */
void read_log(char *text, size_t size, const char *path, struct kernel_list *list);

/* A place in a log that has no colours and only straight quotes. Copy it to look ahead. */
struct log_cursor {
    const char *path;
    const char *next;
    const char *end;
    long long number; /* of the line last given */
};

/* The next line that is not blank, or NULL. */
const char *log_line(struct log_cursor *cursor);

/* Each makes its own pass, and skips the lines of the others. */
void read_ptxas_lines(struct log_cursor cursor, struct kernel_list *list);
void read_cuobjdump_lines(struct log_cursor cursor, struct kernel_list *list);
void read_amd_remarks(struct log_cursor cursor, struct kernel_list *list);
void read_amd_assembly(struct log_cursor cursor, struct kernel_list *list);

const char *skip_spaces(const char *text);

/* What follows the words, or NULL. A space in them matches any run of white space, even none. */
const char *after_words(const char *text, const char *words);

/* The same, for words anywhere in the text. */
const char *find_words(const char *text, const char *words);

/* Decimal or 0x, after any spaces. UNSTATED when there is none, or it passes MAX_KERNEL_FIGURE. */
int leading_figure(const char *text);

#endif
