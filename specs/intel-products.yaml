# Intel products, as the driver sees them. Tensor peaks are dense.
# Source keys are explained in docs/sources.md, and the other keys in gpuocc-specs(5).
schema: 1
products:
  - name: Arc A750
    aliases: [A750]
    driver_names: [Intel(R) Arc(TM) A750 Graphics]
    architecture: Xe-HPG
    units: 28
    clock_mhz: 2400
    bandwidth_gb_s: 512
    l2_mib: 16
    source: [TPU, ICALC, F3D, NEO, "https://www.techpowerup.com/gpu-specs/arc-a750.c3929"]

  - name: Arc A770 16 GB
    aliases: [Arc A770, A770]
    driver_names: [Intel(R) Arc(TM) A770 Graphics]
    architecture: Xe-HPG
    units: 32
    clock_mhz: 2400
    bandwidth_gb_s: 560
    l2_mib: 16
    source: [TPU, ICALC, F3D, NEO, "https://www.techpowerup.com/gpu-specs/arc-a770.c3914"]
    notes: TechPowerUp lists 512 GB/s and an FP64 rate that nothing else confirmed.

  - name: Arc B580
    aliases: [B580]
    driver_names: [Intel(R) Arc(TM) B580 Graphics]
    architecture: Xe2-HPG
    units: 20
    clock_mhz: 2850
    bandwidth_gb_s: 456
    l2_mib: 18
    peak_tflops: {fp64: 0.912}
    source: [TPU, OCLB, F3D, NEO, "https://www.techpowerup.com/gpu-specs/arc-b580.c4244"]
    notes: >-
      The device reports 2850 MHz (listed: 2670, 13.67 TFLOPS). FP64 measures 1/16 of FP32; TechPowerUp
      says 1/8.

  - name: Data Center GPU Max 1100
    aliases: [Max 1100]
    driver_names: [Intel(R) Data Center GPU Max 1100]
    architecture: Xe-HPC
    units: 56
    clock_mhz: 1550
    bandwidth_gb_s: 1228.8
    peak_tflops: {fp64: 22.22, tensor_bf16: 352}
    source: [TPU, ITRAIN, OCLB, WIKI, NEO, "https://www.techpowerup.com/gpu-specs/data-center-gpu-max-1100.c4066"]
    notes: Tensor figure is the BF16 one.

  - name: Data Center GPU Max 1550
    aliases: [Max 1550]
    driver_names: [Intel(R) Data Center GPU Max 1550]
    architecture: Xe-HPC
    units: 128
    clock_mhz: 1600
    bandwidth_gb_s: 3276.8
    l2_mib: 408
    peak_tflops: {fp64: 52.43, tensor_bf16: 832}
    source: [TPU, ITRAIN, WIKI, NEO, "https://www.techpowerup.com/gpu-specs/data-center-gpu-max-1550.c4068"]
    notes: Whole card (two stacks). Tensor figure is the BF16 one.
