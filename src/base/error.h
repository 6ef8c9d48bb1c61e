/* A failure on its way to the user: one sentence, and the exit status that goes with it. */
#ifndef GPUOCC_BASE_ERROR_H
#define GPUOCC_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum status { STATUS_DONE = 0, STATUS_NO = 1, STATUS_INPUT = 2, STATUS_DEVICE = 3, STATUS_INTERRUPTED = 130 };

struct error {
    enum status status;
    char message[2048];
};

void error_set(struct error *error, enum status status, const char *format, ...) PRINTF_LIKE(3);

/* Puts "CONTEXT: " before the message. */
void error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Macros, so that static analysis sees that `return fail(...)` returns false. */
#define fail(error, status, ...) (error_set(error, status, __VA_ARGS__), false)
#define fail_in(error, ...) (error_prefix(error, __VA_ARGS__), false)

#endif
