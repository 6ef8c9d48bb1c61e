/* What the unit tests share. They run in the top folder. */
#ifndef GPUOCC_TESTS_SUPPORT_H
#define GPUOCC_TESTS_SUPPORT_H

#include "model/occupancy.h"
#include "specs/database.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

/* cmocka has a fail() of its own. */
#undef fail
#include <cmocka.h>
#include <jansson.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE cmocka_unit_test
#define RUN_TESTS(...)                                                                                       \
    int main(void) {                                                                                         \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests(tests, NULL, NULL);                                                    \
    }

#define SKIP_BECAUSE(reason)                                                                                 \
    do {                                                                                                     \
        print_message("# skip: %s\n", reason);                                                               \
        skip();                                                                                              \
    } while (0)

struct gpu gpu_named(const char *name);
struct launch launch_of(int threads, int regs, int smem);
struct occupancy occupancy_on(const char *name, struct launch launch);

/* The rows of a file in tests/data, as objects of strings. */
json_t *read_table(const char *name);
const char *cell(const json_t *row, const char *column);
int int_cell(const json_t *row, const char *column);

/* The same numbers in every run. */
int random_between(int low, int high);

#endif
