schema: 1
architectures:
  - {name: n, inherits: sm_90, aliases: ["9.9"], regs_per_sm: 131072, smem_carveouts_kib: [0, 228]}
  - {name: a, inherits: gfx90a, max_waves_per_simd: 8, lds_granule: 512}
  - {name: i, inherits: xe-hpc, subgroup_sizes: [16, 32]}
products:
  - name: Card
    architecture: n
    units: 13
    clock_mhz: 706
