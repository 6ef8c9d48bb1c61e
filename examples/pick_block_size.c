/* Picks a block size for a kernel:  cc pick_block_size.c $(pkg-config --cflags --libs gpuocc) */
#include <gpuocc.h>
#include <stdio.h>

int main(int argc, char **argv) {
    gpuocc_gpu *gpu;
    gpuocc_error error;
    if (gpuocc_gpu_open(NULL, argc > 1 ? argv[1] : "H100", &gpu, &error) != GPUOCC_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    gpuocc_launch launch = GPUOCC_LAUNCH_INIT;
    gpuocc_occupancy occupancy = GPUOCC_OCCUPANCY_INIT;
    const int smem_per_thread = 64;
    launch.regs = 72;
    gpuocc_status status = gpuocc_suggest(gpu, &launch, smem_per_thread, 0, &launch.threads);
    launch.dyn_smem = smem_per_thread * launch.threads;
    if (status == GPUOCC_OK)
        status = gpuocc_calc(gpu, &launch, &occupancy);

    if (status == GPUOCC_OK)
        printf("%s: %d threads, %d blocks, %d of %d warps\n", gpuocc_gpu_name(gpu), launch.threads,
               occupancy.blocks_per_sm, occupancy.warps_per_sm, occupancy.max_warps_per_sm);
    else
        fprintf(stderr, "%s\n", gpuocc_status_text(status));
    gpuocc_gpu_close(gpu);
    return status != GPUOCC_OK;
}
