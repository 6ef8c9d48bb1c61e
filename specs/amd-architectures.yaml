# AMD targets. SGPR counts are totals, with VCC, flat scratch and XNACK.
# Source keys are explained in docs/sources.md, and the other keys in gpuocc-specs(5).
schema: 1
architectures:
  - name: gfx600
    vendor: AMD
    family: GCN1
    max_threads_per_block: 1024
    simds_per_cu: 4
    max_waves_per_simd: 10
    vgprs_per_simd_wave64: 256
    vgpr_granule_wave64: 4
    max_vgprs: 256
    sgprs_per_simd: 512
    sgpr_granule: 8
    llvm_sgpr_steps: [48, 56, 64, 72, 80]
    max_sgprs: 108
    lds_per_cu: 64K
    max_lds_per_workgroup: 32K
    lds_granule: 256
    barriers_per_cu: 16
    per_clock: {fp32: 128}
    source: [LLVM, LLC22, MESA, TPU, F3D]
    notes: >-
      Tahiti. Mesa: the CU has 64 KiB LDS though one workgroup gets at most 32 KiB; the LLVM source read
      counts 32 KiB per CU.

  - name: gfx601
    inherits: gfx600
    source: [LLVM, LLC22, MESA, TPU, F3D]

  - name: gfx602
    inherits: gfx600
    source: [LLVM, LLC22, MESA, TPU, F3D]

  - name: gfx700
    inherits: gfx600
    family: GCN2
    max_lds_per_workgroup: 64K
    lds_granule: 512
    source: [LLVM, LLC22, MESA, TPU, F3D]

  - name: gfx701
    inherits: gfx700
    source: [LLVM, LLC22, MESA, TPU, F3D]

  - name: gfx702
    inherits: gfx700
    source: [LLVM, LLC22, MESA, TPU, F3D]

  - name: gfx703
    inherits: gfx700
    source: [LLVM, LLC22, MESA, TPU, F3D]

  - name: gfx704
    inherits: gfx700
    source: [LLVM, LLC22, MESA, TPU, F3D]

  - name: gfx705
    inherits: gfx700
    source: [LLVM, LLC22, MESA, TPU, F3D]

  - name: gfx801
    inherits: gfx700
    family: GCN3/4
    sgprs_per_simd: 800
    sgpr_granule: 16
    llvm_sgpr_steps: [80, 88, 100]
    source: [LLVM, LLC22, MESA, TPU, F3D]

  - name: gfx802
    inherits: gfx801
    sgpr_granule: 96
    llvm_sgpr_steps: []
    max_sgprs: 96
    source: [LLVM, LLC22, MESA, TPU, F3D]
    notes: "Hardware bug: always 96 SGPRs per wave, so never more than 8 waves per SIMD."

  - name: gfx803
    inherits: gfx801
    source: [LLVM, LLC22, MESA, ROCM, TPU, F3D]
    notes: >-
      Fiji has 10 waves per SIMD; Polaris 10/11/12 and Vega M have 8 (Mesa). LLVM says 10 for all.

  - name: gfx803-polaris
    inherits: gfx803
    aliases: [polaris]
    max_waves_per_simd: 8
    source: [MESA]
    notes: "Polaris 10, 11 and 12 and Vega M run gfx803 code with 8 wave slots a SIMD; LLVM counts 10."

  - name: gfx900
    inherits: gfx803
    family: GCN5
    source: [LLVM, LLC22, MESA, ROCM, TPU, F3D]

  - name: gfx906
    inherits: gfx900
    source: [LLVM, LLC22, MESA, ROCM, TPU, F3D]

  - name: gfx908
    inherits: gfx900
    family: CDNA1
    max_agprs: 256
    agpr_rule: separate
    per_clock: {fp64: 64, tensor_fp16: 1024, tensor_bf16: 512, tensor_fp32: 256, tensor_int8: 1024}
    source: [LLVM, LLC22, MESA, ROCM, MCALC]

  - name: gfx90a
    vendor: AMD
    family: CDNA2
    max_threads_per_block: 1024
    simds_per_cu: 4
    max_waves_per_simd: 8
    vgprs_per_simd_wave64: 512
    vgpr_granule_wave64: 8
    max_vgprs: 256
    max_agprs: 256
    agpr_rule: unified
    sgprs_per_simd: 800
    sgpr_granule: 16
    llvm_sgpr_steps: [80, 88, 100]
    max_sgprs: 108
    lds_per_cu: 64K
    max_lds_per_workgroup: 64K
    lds_granule: 512
    barriers_per_cu: 16
    per_clock:
      fp32: 128
      fp64: 128
      tensor_fp16: 1024
      tensor_bf16: 1024
      tensor_fp32: 256
      tensor_fp64: 256
      tensor_int8: 1024
    source: [LLVM, LLC22, MESA, ROCM]
    notes: Packed FP32 instructions reach twice the fp32 rate.

  - name: gfx942
    inherits: gfx90a
    family: CDNA3
    per_clock:
      fp32: 256
      tensor_fp16: 2048
      tensor_bf16: 2048
      tensor_tf32: 1024
      tensor_fp8: 4096
      tensor_int8: 4096
    source: [LLVM, LLC22, MESA, ROCM]

  - name: gfx950
    inherits: gfx942
    family: CDNA4
    lds_per_cu: 160K
    max_lds_per_workgroup: 160K
    lds_granule: 1280
    per_clock:
      tensor_fp16: 4096
      tensor_bf16: 4096
      tensor_tf32: 0
      tensor_fp32: 0
      tensor_fp64: 0
      tensor_fp8: 8192
      tensor_int8: 8192
      tensor_fp4: 16384
    source: [LLVM, LLC22, MESA, ROCM, GLUON, MLE, OCLB]
    notes: >-
      LDS granule is 1280 bytes; a third-party hardware test found 32 KiB workgroups fit 4 per CU, not 5.
      Matrix rates are published peaks divided by CUs and clock.

  - name: gfx1010
    vendor: AMD
    family: RDNA1
    max_threads_per_block: 1024
    simds_per_cu: 2
    cus_per_wgp: 2
    max_waves_per_simd: 20
    vgprs_per_simd_wave64: 512
    vgpr_granule_wave64: 4
    vgprs_per_simd_wave32: 1024
    vgpr_granule_wave32: 8
    max_vgprs: 256
    max_sgprs: 108
    lds_per_cu: 64K
    max_lds_per_workgroup: 64K
    lds_granule: 512
    barriers_per_cu: 16
    per_clock: {fp32: 128, fp64: 8}
    source: [LLVM, LLC22, MESA, TPU, F3D]

  - name: gfx1030
    inherits: gfx1010
    family: RDNA2
    max_waves_per_simd: 16
    vgpr_granule_wave64: 8
    vgpr_granule_wave32: 16
    lds_granule: 1024
    source: [LLVM, LLC22, MESA, ROCM, TPU, F3D]

  - name: gfx1031
    inherits: gfx1030
    source: [LLVM, LLC22, MESA, ROCM, TPU, F3D]

  - name: gfx1032
    inherits: gfx1030
    source: [LLVM, LLC22, MESA, ROCM, TPU, F3D]

  - name: gfx1100
    inherits: gfx1030
    family: RDNA3
    vgprs_per_simd_wave64: 768
    vgpr_granule_wave64: 12
    vgprs_per_simd_wave32: 1536
    vgpr_granule_wave32: 24
    per_clock: {fp32: 256, fp64: 0, tensor_fp16: 512, tensor_int8: 512}
    source: [LLVM, LLC22, MESA, ROCM, MCALC, TPU, F3D]
    notes: "FP64 left empty: TechPowerUp implies 8 FLOP/clk/CU, an RX 7700 XT measurement about 4."

  - name: gfx1101
    inherits: gfx1100
    source: [LLVM, LLC22, MESA, ROCM, MCALC, TPU, F3D]

  - name: gfx1102
    inherits: gfx1100
    vgprs_per_simd_wave64: 512
    vgpr_granule_wave64: 8
    vgprs_per_simd_wave32: 1024
    vgpr_granule_wave32: 16
    source: [LLVM, LLC22, MESA, ROCM, MCALC, TPU, F3D]

  - name: gfx1103
    inherits: gfx1100
    vgprs_per_simd_wave64: 512
    vgpr_granule_wave64: 8
    vgprs_per_simd_wave32: 1024
    vgpr_granule_wave32: 16
    source: [LLVM, LLC22, MESA, MCALC, TPU, F3D]

  - name: gfx1150
    inherits: gfx1102
    family: RDNA3.5
    per_clock: {tensor_fp16: 0, tensor_int8: 0}
    source: [LLVM, LLC22, MESA, TPU, F3D]
    unverified: [lds_granule]
    notes: >-
      LDS granule follows the Mesa rule for RDNA2 and later, read in a version older than this chip.

  - name: gfx1151
    inherits: gfx1150
    vgprs_per_simd_wave64: 768
    vgpr_granule_wave64: 12
    vgprs_per_simd_wave32: 1536
    vgpr_granule_wave32: 24
    source: [LLVM, LLC22, MESA, TPU, F3D]
    unverified: [lds_granule]
    notes: >-
      LDS granule follows the Mesa rule for RDNA2 and later, read in a version older than this chip.

  - name: gfx1152
    inherits: gfx1150
    source: [LLVM, LLC22, MESA, TPU, F3D]
    unverified: [lds_granule]
    notes: >-
      LDS granule follows the Mesa rule for RDNA2 and later, read in a version older than this chip.

  - name: gfx1200
    inherits: gfx1100
    family: RDNA4
    per_clock: {tensor_fp16: 1024, tensor_fp8: 2048, tensor_int8: 2048}
    source: [LLVM, LLC22, MESA, MCALC, TPU, F3D]
    unverified: [lds_granule]
    notes: >-
      LDS granule follows the Mesa rule for RDNA2 and later, read in a version older than this chip.

  - name: gfx1201
    inherits: gfx1200
    source: [LLVM, LLC22, MESA, MCALC, TPU, F3D]
    unverified: [lds_granule]
    notes: >-
      LDS granule follows the Mesa rule for RDNA2 and later, read in a version older than this chip.
