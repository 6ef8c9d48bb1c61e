# Intel architectures. The aliases are the IP versions that the OpenCL driver reports.
# Source keys are explained in docs/sources.md, and the other keys in gpuocc-specs(5).
schema: 1
architectures:
  - name: Gen9
    aliases: [ip9.0, ip9.1, ip9.2, ip9.3, ip9.4, ip9.5, ip9.6, ip9.7]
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
    aliases: [ip11.0, ip11.1, ip11.2]
    inherits: Gen9
    family: Ice Lake Iris Plus
    per_clock: {fp32: 128}
    source: [ICALC, ITRAIN, IGUIDE]
    unverified: [grf_bytes, grf_regs_small]
    notes: Driver SLM steps were not checked for this generation.

  - name: Xe-LP
    aliases: [ip12.0, ip12.1, ip12.2, ip12.3, ip12.4, ip12.10]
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
    aliases: [ip12.55, ip12.56, ip12.57]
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
    aliases: [ip12.70, ip12.71, ip12.74]
    inherits: Xe-HPG
    family: Meteor Lake
    source: [ICALC, NEO]
    unverified: [per_clock]
    notes: "Large GRF: the driver allows 4 threads; the calculator offers the mode only for Xe-HPC."

  - name: Xe-HPC
    aliases: [ip12.60, ip12.61]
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
    aliases: [ip20.1, ip20.2]
    inherits: Xe-HPC
    family: Arc B580
    source: [ICALC, NEO, OCLB]
    notes: "Large GRF: the driver allows 4 threads; the calculator offers the mode only for Xe-HPC."

  - name: Xe2-LPG
    aliases: [ip20.4]
    inherits: Xe-HPC
    family: Lunar Lake
    source: [ICALC, NEO, F3D]
    notes: "Large GRF: the driver allows 4 threads; the calculator offers the mode only for Xe-HPC."
