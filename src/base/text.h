/* Strings in fixed buffers, and numbers as people type them. */
#ifndef GPUOCC_BASE_TEXT_H
#define GPUOCC_BASE_TEXT_H

#include "base/error.h"

#include <stddef.h>

/* Both cut what does not fit, and say whether it all did. */
bool text_copy(char *buffer, size_t size, const char *text);
bool text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);

/* Strips white space from both ends, in place. */
char *text_trim(char *text);
bool text_ends_with(const char *text, const char *ending); /* in any letter case */

/* Steps through a list held one item to a line; false at its end. */
bool text_next_line(const char **list, char *item, size_t size);

/* Each takes the whole text, and refuses what lies outside min to max. */
bool parse_integer(const char *text, long long min, long long max, long long *value, struct error *error);
bool parse_real(const char *text, double min, double max, double *value, struct error *error);
/* 49152, 48K, 48KiB, "48 KB" (all binary) or 0xc000. */
bool parse_size(const char *text, long long max, long long *bytes, struct error *error);
/* N, XxY or XxYxZ; `max` bounds the product. */
bool parse_shape(const char *text, long long max, long long shape[3], struct error *error);

#endif
