# Intel architectures.
# Source keys are explained in docs/sources.md, and the other keys in gpuocc-specs(5).
schema: 1
architectures:
  - name: Gen9
    vendor: Intel
    family: UHD P630
    max_threads_per_block: 256
    xves_per_xe_core: 8
    threads_per_xve: 7
    subgroup_sizes: [8, 16, 32]
    slm_per_xe_core: 64K
    slm_steps_kib: [0, 1, 2, 4, 8, 16, 32, 64]
    max_workgroups: 56
    max_workgroups_with_barrier: 32
    source: [ICALC, ITRAIN]
    unverified: [grf_bytes, grf_regs_small]
    notes: Driver SLM steps were not checked for this generation.

  - name: Gen11
    inherits: Gen9
    family: Ice Lake Iris Plus
    per_clock: {fp32: 128}
    source: [ICALC, ITRAIN, IGUIDE]
    unverified: [grf_bytes, grf_regs_small]
    notes: Driver SLM steps were not checked for this generation.

  - name: Xe-LP
    vendor: Intel
    family: "Tiger Lake, DG1"
    max_threads_per_block: 512
    xves_per_xe_core: 16
    threads_per_xve: 7
    subgroup_sizes: [8, 16, 32]
    slm_per_xe_core: 64K
    slm_steps_kib: [0, 1, 2, 4, 8, 16, 32, 64]
    max_workgroups: 112
    max_workgroups_with_barrier: 64
    per_clock: {fp32: 256}
    source: [ICALC, ITRAIN, IGUIDE, NEO]
    notes: >-
      SLM per Xe-core: calculator 64 KiB, guide 128 KiB; unresolved. Calculator and driver agree on 64 KiB
      per work-group.

  - name: Xe-HPG
    vendor: Intel
    family: Arc A770
    max_threads_per_block: 1024
    xves_per_xe_core: 16
    threads_per_xve: 8
    threads_per_xve_large_grf: 4
    subgroup_sizes: [8, 16, 32]
    slm_per_xe_core: 128K
    slm_steps_kib: [0, 1, 2, 4, 8, 16, 32, 64]
    max_workgroups: 128
    max_workgroups_with_barrier: 128
    per_clock: {fp32: 256}
    source: [ICALC, NEO, TPU]
    notes: "Large GRF: the driver allows 4 threads; the calculator offers the mode only for Xe-HPC."

  - name: Xe-LPG
    inherits: Xe-HPG
    family: Meteor Lake
    source: [ICALC, NEO]
    unverified: [per_clock]
    notes: "Large GRF: the driver allows 4 threads; the calculator offers the mode only for Xe-HPC."

  - name: Xe-HPC
    vendor: Intel
    family: "Max 1100, Max 1550"
    max_threads_per_block: 1024
    xves_per_xe_core: 8
    threads_per_xve: 8
    threads_per_xve_large_grf: 4
    subgroup_sizes: [16, 32]
    slm_per_xe_core: 128K
    slm_steps_kib: [0, 1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128]
    max_workgroups: 64
    max_workgroups_with_barrier: 64
    per_clock: {fp32: 256}
    source: [ICALC, ITRAIN, IGUIDE, NEO, OCLB]

  - name: Xe2-HPG
    inherits: Xe-HPC
    family: Arc B580
    source: [ICALC, NEO, OCLB]
    notes: "Large GRF: the driver allows 4 threads; the calculator offers the mode only for Xe-HPC."

  - name: Xe2-LPG
    inherits: Xe-HPC
    family: Lunar Lake
    source: [ICALC, NEO, F3D]
    notes: "Large GRF: the driver allows 4 threads; the calculator offers the mode only for Xe-HPC."
