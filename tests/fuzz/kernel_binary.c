/* Cubins, code objects, fatbins, bundles, and the objects and archives that hold them. */
#include "fuzz/support/kernels.h"
#include "readers/kernels/binary.h"

/* msgpack-c asks for as much memory as a list claims to need, and fails cleanly when it is refused. */
__attribute__((visibility("default"))) const char *
__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
    return "allocator_may_return_null=1:max_allocation_size_mb=1024";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct kernel_list list = {0};
    read_binary((struct span){(const char *)data, size}, false, FUZZ_PATH, &list);
    fuzz_report_kernels(&list, size);
    return 0;
}
