#include "fuzz/support/kernels.h"
#include "readers/kernels/binary.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct kernel_list list = {0};
    int *fact = kernels_add(&list, "matmul", strlen("matmul"), "sm_90", ORIGIN_CUBIN)->fact;
    fact[FACT_REGS] = 64;
    fact[FACT_SMEM] = 0;
    read_triton_json((struct span){(const char *)data, size}, FUZZ_PATH, &list);
    fuzz_report_kernels(&list, size);
    return 0;
}
