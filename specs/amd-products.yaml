# AMD products, as the driver sees them. Tensor peaks are dense.
# Source keys are explained in docs/sources.md, and the other keys in gpuocc-specs(5).
schema: 1
products:
  - name: Radeon HD 7970
    driver_names: [AMD Radeon HD 7900 Series, Tahiti]
    architecture: gfx600
    units: 32
    clock_mhz: 925
    bandwidth_gb_s: 264
    l2_mib: 0.75
    peak_tflops: {fp64: 0.95}
    source: [TPU, F3D, CLPEAK, DRM, "https://www.techpowerup.com/gpu-specs/radeon-hd-7970.c296"]
    notes: OpenCL reports Tahiti.

  - name: Radeon RX 580
    driver_names: [AMD Radeon RX 580 Series]
    architecture: gfx803-polaris
    units: 36
    clock_mhz: 1340
    bandwidth_gb_s: 256
    l2_mib: 2
    peak_tflops: {fp64: 0.39}
    source: [TPU, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-580.c2938"]
    unverified: [architecture]
    notes: "Polaris: 8 waves per SIMD."

  - name: Instinct MI25
    driver_names: [AMD Radeon Instinct MI25]
    architecture: gfx900
    units: 64
    clock_mhz: 1500
    bandwidth_gb_s: 436.2
    l2_mib: 4
    peak_tflops: {fp64: 0.77}
    source: [TPU, ROCM, DRM, "https://www.techpowerup.com/gpu-specs/radeon-instinct-mi25.c2983"]
    notes: Bandwidth rests on TechPowerUp alone.

  - name: Instinct MI50
    driver_names: [AMD Instinct MI60 / MI50]
    architecture: gfx906
    units: 60
    clock_mhz: 1725
    bandwidth_gb_s: 1024
    l2_mib: 4
    peak_tflops: {fp64: 6.62}
    source: [TPU, ROCM, F3D, CLPEAK, DRM, "https://www.techpowerup.com/gpu-specs/radeon-instinct-mi50.c3335"]
    notes: TechPowerUp lists 1746 MHz. FP64 is half of FP32.

  - name: Instinct MI60
    driver_names: [AMD Instinct MI60 / MI50]
    architecture: gfx906
    units: 64
    clock_mhz: 1800
    bandwidth_gb_s: 1024
    l2_mib: 4
    peak_tflops: {fp64: 7.37}
    source: [TPU, ROCM, F3D, DRM, "https://www.techpowerup.com/gpu-specs/radeon-instinct-mi60.c3233"]

  - name: Instinct MI100
    driver_names: [AMD Instinct MI100]
    architecture: gfx908
    units: 120
    clock_mhz: 1502
    bandwidth_gb_s: 1228.8
    l2_mib: 8
    peak_tflops: {tensor_fp16: 184.6, tensor_fp16_fp32acc: 184.6, tensor_int8: 184.6}
    source: [TPU, ROCM, RPC, DRM, "https://www.techpowerup.com/gpu-specs/radeon-instinct-mi100.c3496"]
    notes: BF16 matrix is half of FP16.

  - name: Instinct MI210
    driver_names: [AMD Instinct MI210]
    architecture: gfx90a
    units: 104
    clock_mhz: 1700
    bandwidth_gb_s: 1638.4
    l2_mib: 8
    peak_tflops: {tensor_fp16: 181, tensor_fp16_fp32acc: 181, tensor_int8: 181, tensor_fp64: 45.3}
    source: [TPU, ROCM, F3D, DRM, "https://www.techpowerup.com/gpu-specs/radeon-instinct-mi210.c3857"]
    notes: Packed FP32 doubles the FP32 figure.

  - name: Instinct MI250 (one GCD)
    aliases: [Instinct MI250]
    driver_names: [AMD Instinct MI250X / MI250]
    architecture: gfx90a
    units: 104
    clock_mhz: 1700
    bandwidth_gb_s: 1638.4
    l2_mib: 8
    peak_tflops: {tensor_fp16: 181, tensor_fp16_fp32acc: 181, tensor_int8: 181, tensor_fp64: 45.3}
    source: [ROCM, RPC, DRM]
    notes: >-
      Packed FP32 doubles the FP32 figure. Each card shows up as two devices; datasheets quote twice these
      values.

  - name: Instinct MI250X (one GCD)
    aliases: [Instinct MI250X]
    driver_names: [AMD Instinct MI250X]
    architecture: gfx90a
    units: 110
    clock_mhz: 1700
    bandwidth_gb_s: 1638.4
    l2_mib: 8
    peak_tflops: {tensor_fp16: 191.5, tensor_fp16_fp32acc: 191.5, tensor_int8: 191.5, tensor_fp64: 47.9}
    source: [ROCM, MLE, CLPEAK, DRM]
    notes: >-
      Packed FP32 doubles the FP32 figure. Each card shows up as two devices; datasheets quote twice these
      values.

  - name: Instinct MI300A
    driver_names: [AMD Instinct MI300A]
    architecture: gfx942
    units: 228
    clock_mhz: 2100
    bandwidth_gb_s: 5324.8
    l2_mib: 24
    last_level_cache_mib: 256
    peak_tflops:
      tensor_fp16: 980.6
      tensor_fp16_fp32acc: 980.6
      tensor_tf32: 490.3
      tensor_fp8: 1961.2
      tensor_int8: 1961.2
      tensor_fp64: 122.6
    source: [ROCM, RPC, DRM]
    notes: FP32 counts packed instructions. L2 is the sum of 4 MiB per XCD.

  - name: Instinct MI300X
    driver_names: [AMD Instinct MI300X]
    architecture: gfx942
    units: 304
    clock_mhz: 2100
    bandwidth_gb_s: 5324.8
    l2_mib: 32
    last_level_cache_mib: 256
    peak_tflops:
      tensor_fp16: 1307.4
      tensor_fp16_fp32acc: 1307.4
      tensor_tf32: 653.7
      tensor_fp8: 2614.9
      tensor_int8: 2614.9
      tensor_fp64: 163.4
    source: [ROCM, RPC, MLE, DRM]
    notes: >-
      FP32 counts packed instructions. L2 is the sum of 4 MiB per XCD. TechPowerUp bandwidth (10300) is
      wrong.

  - name: Instinct MI325X
    driver_names: [AMD Instinct MI325X]
    architecture: gfx942
    units: 304
    clock_mhz: 2100
    bandwidth_gb_s: 6000
    l2_mib: 32
    last_level_cache_mib: 256
    peak_tflops:
      tensor_fp16: 1307.4
      tensor_fp16_fp32acc: 1307.4
      tensor_tf32: 653.7
      tensor_fp8: 2614.9
      tensor_int8: 2614.9
      tensor_fp64: 163.4
    source: [ROCM, MLE, TPU, DRM]
    notes: FP32 counts packed instructions. L2 is the sum of 4 MiB per XCD.

  - name: Instinct MI350X
    driver_names: [AMD Instinct MI350X]
    architecture: gfx950
    units: 256
    clock_mhz: 2200
    bandwidth_gb_s: 8000
    l2_mib: 32
    last_level_cache_mib: 256
    peak_tflops:
      tensor_fp16: 2306.9
      tensor_fp16_fp32acc: 2306.9
      tensor_fp8: 4613.7
      tensor_int8: 4613.7
      tensor_fp4: 9227.5
    source: [TPU, ROCM, MLE, XLA, DRM, "https://www.techpowerup.com/gpu-specs/radeon-instinct-mi350x.c4308"]
    notes: FP32 counts packed instructions. L2 is the sum of 4 MiB per XCD.

  - name: Instinct MI355X
    driver_names: [AMD Instinct MI355X]
    architecture: gfx950
    units: 256
    clock_mhz: 2400
    bandwidth_gb_s: 8000
    l2_mib: 32
    last_level_cache_mib: 256
    peak_tflops:
      tensor_fp16: 2500
      tensor_fp16_fp32acc: 2500
      tensor_fp8: 5000
      tensor_int8: 5000
      tensor_fp4: 10100
    source: [TPU, ROCM, MLE, OCLB, DRM, "https://www.techpowerup.com/gpu-specs/radeon-instinct-mi355x.c4309"]
    notes: FP32 counts packed instructions. L2 is the sum of 4 MiB per XCD.

  - name: Radeon RX 5700 XT
    driver_names: [AMD Radeon RX 5700 XT]
    architecture: gfx1010
    units: 40
    clock_mhz: 1905
    bandwidth_gb_s: 448
    l2_mib: 4
    source: [TPU, F3D, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-5700-xt.c3339"]
    unverified: [architecture]

  - name: Radeon RX 6700 XT
    driver_names: [AMD Radeon RX 6700 XT]
    architecture: gfx1031
    units: 40
    clock_mhz: 2581
    bandwidth_gb_s: 384
    l2_mib: 3
    last_level_cache_mib: 96
    source: [TPU, ROCM, F3D, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-6700-xt.c3695"]

  - name: Radeon RX 6800 XT
    driver_names: [AMD Radeon RX 6800 XT]
    architecture: gfx1030
    units: 72
    clock_mhz: 2250
    bandwidth_gb_s: 512
    l2_mib: 4
    last_level_cache_mib: 128
    source: [TPU, ROCM, F3D, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-6800-xt.c3694"]

  - name: Radeon RX 6900 XT
    driver_names: [AMD Radeon RX 6900 XT]
    architecture: gfx1030
    units: 80
    clock_mhz: 2250
    bandwidth_gb_s: 512
    l2_mib: 4
    last_level_cache_mib: 128
    source: [TPU, ROCM, F3D, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-6900-xt.c3481"]

  - name: Radeon RX 7600
    driver_names: [AMD Radeon RX 7600]
    architecture: gfx1102
    units: 32
    clock_mhz: 2655
    bandwidth_gb_s: 288
    l2_mib: 2
    last_level_cache_mib: 32
    peak_tflops: {tensor_fp16: 43.5, tensor_fp16_fp32acc: 43.5, tensor_int8: 43.5}
    source: [TPU, ROCM, F3D, MCALC, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-7600.c4153"]
    notes: "FP32 needs dual issue; single issue gives half."

  - name: Radeon RX 7800 XT
    driver_names: [AMD Radeon RX 7800 XT]
    architecture: gfx1101
    units: 60
    clock_mhz: 2430
    bandwidth_gb_s: 624.1
    l2_mib: 4
    last_level_cache_mib: 64
    peak_tflops: {tensor_fp16: 74.6, tensor_fp16_fp32acc: 74.6, tensor_int8: 74.6}
    source: [TPU, ROCM, F3D, MCALC, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-7800-xt.c3839"]
    notes: "FP32 needs dual issue; single issue gives half."

  - name: Radeon RX 7900 XT
    driver_names: [AMD Radeon RX 7900 XT]
    architecture: gfx1100
    units: 84
    clock_mhz: 2394
    bandwidth_gb_s: 800
    l2_mib: 6
    last_level_cache_mib: 80
    peak_tflops: {tensor_fp16: 103, tensor_fp16_fp32acc: 103, tensor_int8: 103}
    source: [TPU, ROCM, F3D, MCALC, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-7900-xt.c3912"]
    notes: "FP32 needs dual issue; single issue gives half."

  - name: Radeon RX 7900 XTX
    driver_names: [AMD Radeon RX 7900 XTX]
    architecture: gfx1100
    units: 96
    clock_mhz: 2498
    bandwidth_gb_s: 960
    l2_mib: 6
    last_level_cache_mib: 96
    peak_tflops: {tensor_fp16: 122.8, tensor_fp16_fp32acc: 122.8, tensor_int8: 122.8}
    source: [TPU, ROCM, F3D, MCALC, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-7900-xtx.c3941"]
    notes: "FP32 needs dual issue; single issue gives half."

  - name: Radeon RX 9060 XT
    driver_names: [AMD Radeon RX 9060 XT]
    architecture: gfx1200
    units: 32
    clock_mhz: 3130
    bandwidth_gb_s: 320
    l2_mib: 4
    peak_tflops: {tensor_fp16: 102.6, tensor_fp16_fp32acc: 102.6, tensor_fp8: 205.1, tensor_int8: 205.1}
    source: [TPU, F3D, MCALC, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-9060-xt-16-gb.c4293"]
    unverified: [architecture]
    notes: "FP32 needs dual issue; single issue gives half."

  - name: Radeon RX 9070
    driver_names: [AMD Radeon RX 9070]
    architecture: gfx1201
    units: 56
    clock_mhz: 2520
    bandwidth_gb_s: 640
    l2_mib: 8
    peak_tflops: {tensor_fp16: 144.5, tensor_fp16_fp32acc: 144.5, tensor_fp8: 289, tensor_int8: 289}
    source: [TPU, F3D, MCALC, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-9070.c4250"]
    unverified: [architecture]
    notes: "FP32 needs dual issue; single issue gives half."

  - name: Radeon RX 9070 XT
    driver_names: [AMD Radeon RX 9070 XT]
    architecture: gfx1201
    units: 64
    clock_mhz: 2970
    bandwidth_gb_s: 640
    l2_mib: 8
    peak_tflops: {tensor_fp16: 194.6, tensor_fp16_fp32acc: 194.6, tensor_fp8: 389.3, tensor_int8: 389.3}
    source: [TPU, F3D, MCALC, DRM, "https://www.techpowerup.com/gpu-specs/radeon-rx-9070-xt.c4229"]
    unverified: [architecture]
    notes: "FP32 needs dual issue; single issue gives half."

  - name: Radeon 8060S (Ryzen AI Max+ 395)
    aliases: [Radeon 8060S]
    driver_names: [AMD Radeon 8060S Graphics]
    architecture: gfx1151
    units: 40
    clock_mhz: 2900
    bandwidth_gb_s: 256
    source: [TPU, F3D, DRM, "https://www.techpowerup.com/gpu-specs/radeon-8060s.c4270"]
    unverified: [architecture]
    notes: "FP32 needs dual issue; single issue gives half."
