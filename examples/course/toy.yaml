# A made-up GPU, small enough to work out on paper: gpuocc calc --specs toy.yaml --gpu toy --threads 16
schema: 1
architectures:
  - name: toy-sm
    vendor: NVIDIA # whose rules it follows
    family: made up
    warp_size: 8
    max_threads_per_block: 32
    max_warps_per_sm: 8
    max_blocks_per_sm: 4
    sub_partitions: 1
    regs_per_sm: 1024
    max_regs_per_block: 1024
    max_regs_per_thread: 64
    reg_alloc_unit: 32 # a warp's registers are rounded up to this
    smem_per_sm: 4K
    smem_per_block: 4K
    smem_alloc_unit: 256
    per_clock:
      fp32: 16 # 8 FMAs

products:
  - name: Toy
    architecture: toy-sm
    units: 4
    clock_mhz: 1000
    bandwidth_gb_s: 8
    memory_latency_ns: 128

  - name: Hot Toy
    inherits: Toy
    clock_mhz: 800
