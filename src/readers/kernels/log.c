#include "readers/kernels/log.h"

#include "base/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static size_t escape_length(const char *text) {
    if (text[1] == '[') {
        size_t length = 2 + strspn(text + 2, "0123456789;:?");
        return length + (isalpha((unsigned char)text[length]) != 0);
    }
    return text[1] == '(' && text[2] == 'B' ? 3 : 1;
}

/* Ends each line with a NUL, and undoes what terminals and web pages do to text. Gives the new end. */
static char *tidy(char *text, size_t size) {
    char *out = text;
    for (const char *at = text + bom_length(text, size); *at;) {
        if (*at == '\033') {
            at += escape_length(at);
        } else if (*at == '\r' || *at == '\n') {
            at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
            *out++ = '\0';
        } else if (*at == '\xE2' && at[1] == '\x80' && (at[2] == '\x98' || at[2] == '\x99')) {
            at += 3;
            *out++ = '\'';
        } else if (*at == '\xC2' && at[1] == '\xA0') {
            at += 2;
            *out++ = ' ';
        } else {
            *out++ = *at++;
        }
    }
    *out = '\0';
    return out;
}

void read_log(char *text, size_t size, const char *path, struct kernel_list *list) {
    static void (*const READERS[])(struct log_cursor, struct kernel_list *) = {
        read_ptxas_lines, read_cuobjdump_lines, read_amd_remarks, read_amd_assembly};
    struct log_cursor start = {path, text, tidy(text, size), 0};
    for (int i = 0; i < COUNT_OF(READERS); i++) {
        struct kernel_list found = {0};
        READERS[i](start, &found);
        kernels_compact(&found);
        kernels_take(list, &found, NULL);
    }
}

const char *log_line(struct log_cursor *cursor) {
    while (cursor->next < cursor->end) {
        const char *line = cursor->next;
        cursor->next += strlen(line) + 1;
        cursor->number++;
        if (*skip_spaces(line))
            return line;
    }
    return NULL;
}

const char *skip_spaces(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

const char *after_words(const char *text, const char *words) {
    for (; *words; words++)
        if (*words == ' ')
            text = skip_spaces(text);
        else if (*text++ != *words)
            return NULL;
    return text;
}

const char *find_words(const char *text, const char *words) {
    for (; (text = strchr(text, *words)); text++) {
        const char *rest = after_words(text, words);
        if (rest)
            return rest;
    }
    return NULL;
}

int leading_figure(const char *text) {
    text = skip_spaces(text);
    if (!isdigit((unsigned char)*text))
        return UNSTATED;
    unsigned long value = strtoul(text, NULL, after_words(text, "0x") ? 16 : 10);
    return value <= MAX_KERNEL_FIGURE ? (int)value : UNSTATED;
}
