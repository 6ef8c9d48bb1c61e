/* kernels/fill.ptx. */
#include "fakes/cuda/fake.h"

#include <stdint.h>

enum { BLOCK_FLOATS = 4096 };

int fake_kernel_fill(const struct fake_launch *launch) {
    float *data = fake_pointer(*(cuda_address *)launch->args[0]);
    uint32_t first = *(uint32_t *)launch->args[1];
    for (uint32_t index = first; index < first + launch->config->blocks[0] * BLOCK_FLOATS; index++) {
        uint32_t bits = index * 2654435761U;
        data[index] = (float)(int32_t)((bits ^ bits >> 15) * 2246822519U) * 0x1p-31F;
    }
    return 0;
}
