#include "base/demangle.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "fuzz/support/fuzz.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int width = 8 + (int)(size % 64);
    char *name = memcpy(allocate(size + 1, 1), data, size);
    char *whole = demangle(name);
    char *shortened = shorten_name(whole, width);
    fuzz_require(display_width(shortened) <= width, "a shortened name fits");
    free(shortened);
    free(whole);
    free(name);
    return 0;
}
