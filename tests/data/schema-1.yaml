# Every key of schema 1. Never edit: later releases must go on reading it.
schema: 1
architectures:
  - {name: one-nvidia, aliases: [one], vendor: NVIDIA, family: Test, max_threads_per_block: 1024, warp_size: 32,
     max_warps_per_sm: 64, max_blocks_per_sm: 32, sub_partitions: 2, launch_sub_partitions: 4, regs_per_sm: 65536,
     max_regs_per_block: 65536, max_regs_per_thread: 255, reg_alloc_unit: 256, regs_allocated_per_block: false,
     smem_per_sm: 100K, smem_per_block: 48K, smem_per_block_optin: 99K, smem_reserved_per_block: 1K,
     smem_alloc_unit: 128, smem_carveouts_kib: [0, 100], carveout_is_settable: true, carveout_excludes_reserve: true,
     barriers_per_sm: 64, max_cluster_size: 8, max_cluster_blocks_per_sm: 8, confirmed_on: nothing,
     source: [none], unverified: [family], notes: A test.,
     per_clock: {fp32: 1, fp64: 1, fp16: 1, bf16: 1, int32: 1, tensor_fp16: 1, tensor_fp16_fp32acc: 1, tensor_bf16: 1,
                 tensor_tf32: 1, tensor_fp32: 1, tensor_fp8: 1, tensor_int8: 1, tensor_fp4: 1, tensor_fp64: 1,
                 l2: 1, l1: 1, shared: 1}}
  - {name: one-amd, vendor: AMD, max_threads_per_block: 1024, simds_per_cu: 2, cus_per_wgp: 2, max_waves_per_simd: 16,
     vgprs_per_simd_wave64: 512, vgpr_granule_wave64: 8, vgprs_per_simd_wave32: 1024, vgpr_granule_wave32: 16,
     max_vgprs: 256, max_agprs: 256, agpr_rule: unified, sgprs_per_simd: 800, sgpr_granule: 16, llvm_sgpr_steps: [80],
     max_sgprs: 108, lds_per_cu: 64K, max_lds_per_workgroup: 64K, lds_granule: 512, barriers_per_cu: 16}
  - {name: one-intel, vendor: Intel, max_threads_per_block: 512, xves_per_xe_core: 16, threads_per_xve: 8,
     threads_per_xve_large_grf: 4, subgroup_sizes: [16, 32], slm_per_xe_core: 64K, slm_steps_kib: [0, 1, 64],
     max_workgroups: 128, max_workgroups_with_barrier: 64}
products:
  - {name: One card, aliases: [card], driver_names: [The One], architecture: one, units: 6, sm_groups: [4, 2],
     clock_mhz: 1000, tensor_clock_mhz: 900, bandwidth_gb_s: 100, l2_mib: 1, last_level_cache_mib: 2,
     measured_bandwidth_gb_s: 90, memory_latency_ns: 400,
     peak_tflops: {fp64: 1}, source: [none], unverified: [units], notes: A test.}
