/* Stands in for libFuzzer: runs a target once on each of its kept inputs, and reports in TAP. */
#include "base/file.h"
#include "base/memory.h"
#include "fuzz/support/fuzz.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_INPUT_BYTES = 16 << 20, PATIENCE_SECONDS = 120 };

static void replay(const char *path) {
    struct bytes input;
    struct error error;
    if (!file_read(path, MAX_INPUT_BYTES, &input, &error))
        fuzz_require(false, error.message);
    /* With no byte to spare, so that a sanitizer sees a read past the end. */
    uint8_t *exact = memcpy(allocate(input.size, 1), input.data, input.size);
    alarm(PATIENCE_SECONDS);
    LLVMFuzzerTestOneInput(exact, input.size);
    free(exact);
    free(input.data);
}

int main(void) {
    char pattern[256];
    glob_t inputs;
    snprintf(pattern, sizeof pattern, "tests/fuzz/inputs/%s/*", program_invocation_short_name);
    fuzz_require(glob(pattern, 0, NULL, &inputs) == 0, "the target has kept inputs");
    FILE *report = or_exit(fdopen(dup(STDOUT_FILENO), "w"));
    or_exit(freopen("/dev/null", "w", stdout));
    for (size_t i = 0; i < inputs.gl_pathc; i++) {
        fprintf(stderr, "# %s\n", inputs.gl_pathv[i]);
        replay(inputs.gl_pathv[i]);
    }
    fprintf(report, "ok 1 - %zu kept inputs\n", inputs.gl_pathc);
    globfree(&inputs);
    return fclose(report) != 0;
}
