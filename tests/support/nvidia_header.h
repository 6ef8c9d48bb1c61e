/* Puts an entry and a launch in the terms of NVIDIA's cuda_occupancy.h, where a toolkit has it. */
#ifndef GPUOCC_TESTS_NVIDIA_HEADER_H
#define GPUOCC_TESTS_NVIDIA_HEADER_H

#include "model/occupancy.h"

#include <stdlib.h>

#if __has_include(<cuda_occupancy.h>)
#define HAS_NVIDIA_HEADER 1
#include <cuda_occupancy.h>

static inline cudaOccDeviceProp header_device(const struct arch *arch) {
    const struct nvidia_limits *sm = &arch->nvidia;
    int capability = (int)strtol(arch->label.name + 3, NULL, 10);
    return (cudaOccDeviceProp){
        .computeMajor = capability / 10,
        .computeMinor = capability % 10,
        .maxThreadsPerBlock = arch->max_threads_per_block,
        .maxThreadsPerMultiprocessor = sm->max_warps_per_sm * sm->warp_size,
        .regsPerBlock = sm->max_regs_per_block,
        .regsPerMultiprocessor = sm->regs_per_sm,
        .warpSize = sm->warp_size,
        .sharedMemPerBlock = (size_t)sm->smem_per_block,
        .sharedMemPerMultiprocessor = (size_t)sm->smem_per_sm,
        .numSms = 1,
        .sharedMemPerBlockOptin =
            (size_t)(sm->smem_per_block_optin ? sm->smem_per_block_optin : sm->smem_per_block),
        .reservedSharedMemPerBlock = (size_t)sm->smem_reserved_per_block,
    };
}

static inline cudaOccFuncAttributes header_kernel(const struct launch *launch) {
    return (cudaOccFuncAttributes){
        .maxThreadsPerBlock = 1024,
        .numRegs = launch->regs,
        .sharedSizeBytes = (size_t)launch->smem,
        .partitionedGCConfig = PARTITIONED_GC_OFF,
        .shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN,
        .maxDynamicSharedSizeBytes = (size_t)launch->dyn_smem,
        .numBlockBarriers = launch->barriers,
    };
}

static inline cudaOccDeviceState header_state(const struct launch *launch) {
    return (cudaOccDeviceState){CACHE_PREFER_NONE, launch->carveout};
}
#endif

#endif
