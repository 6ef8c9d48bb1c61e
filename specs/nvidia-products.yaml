# NVIDIA products, as the driver sees them. Tensor peaks are dense.
# Source keys are explained in docs/sources.md, and the other keys in gpuocc-specs(5).
schema: 1
products:
  - name: Tesla K20
    driver_names: [Tesla K20c]
    architecture: sm_35
    units: 13
    clock_mhz: 706
    bandwidth_gb_s: 208
    l2_mib: 1.25
    source: [TPU, F3D, WIKI, "https://www.techpowerup.com/gpu-specs/tesla-k20c.c564"]
    unverified: [driver_names]

  - name: Tesla K20X
    driver_names: [Tesla K20Xm]
    architecture: sm_35
    units: 14
    clock_mhz: 732
    bandwidth_gb_s: 249.6
    l2_mib: 1.5
    source: [TPU, WIKI, "https://www.techpowerup.com/gpu-specs/tesla-k20x.c2315"]
    unverified: [driver_names]

  - name: Tesla K40
    driver_names: [Tesla K40c]
    architecture: sm_35
    units: 15
    clock_mhz: 876
    bandwidth_gb_s: 288.4
    l2_mib: 1.5
    source: [TPU, WIKI, CLPEAK, LOG, "https://www.techpowerup.com/gpu-specs/tesla-k40c.c2505"]
    notes: "Top boost step; the driver reports the 745 MHz base clock (4.29 TFLOPS)."

  - name: Tesla K80 (one of two GPUs)
    aliases: [Tesla K80]
    driver_names: [Tesla K80]
    architecture: sm_37
    units: 13
    clock_mhz: 824
    bandwidth_gb_s: 240.6
    l2_mib: 1.5
    source: [TPU, F3D, CLPEAK, LOG, "https://www.techpowerup.com/gpu-specs/tesla-k80.c2616"]
    notes: The board shows up as two devices. Wikipedia lists a top boost of 875 MHz.

  - name: Tesla M60 (one of two GPUs)
    aliases: [Tesla M60]
    driver_names: [Tesla M60]
    architecture: sm_52
    units: 16
    clock_mhz: 1178
    bandwidth_gb_s: 160.4
    l2_mib: 2
    source: [TPU, F3D, "https://www.techpowerup.com/gpu-specs/tesla-m60.c2760"]
    unverified: [driver_names]

  - name: Tesla P40
    driver_names: [Tesla P40]
    architecture: sm_61
    units: 30
    clock_mhz: 1531
    bandwidth_gb_s: 345.6
    l2_mib: 3
    source: [TPU, WIKI, CLPEAK, LOG, "https://www.techpowerup.com/gpu-specs/tesla-p40.c2878"]

  - name: Tesla P100 PCIe 12 GB
    driver_names: [Tesla P100-PCIE-12GB]
    architecture: sm_60
    units: 56
    clock_mhz: 1329
    bandwidth_gb_s: 549.1
    l2_mib: 3
    source: [TPU, F3D, "https://www.techpowerup.com/gpu-specs/tesla-p100-pcie-12-gb.c2915"]
    unverified: [driver_names]
    notes: Wikipedia lists 1303 MHz.

  - name: Tesla P100 PCIe 16 GB
    aliases: [P100 PCIe]
    driver_names: [Tesla P100-PCIE-16GB]
    architecture: sm_60
    units: 56
    clock_mhz: 1329
    bandwidth_gb_s: 732.2
    l2_mib: 4
    source: [TPU, F3D, LOG, "https://www.techpowerup.com/gpu-specs/tesla-p100-pcie-16-gb.c2888"]
    notes: Wikipedia lists 1303 MHz.

  - name: Tesla P100 SXM2
    aliases: [P100]
    driver_names: [Tesla P100-SXM2-16GB]
    architecture: sm_60
    units: 56
    clock_mhz: 1480
    bandwidth_gb_s: 732.2
    l2_mib: 4
    source: [TPU, WIKI, "https://www.techpowerup.com/gpu-specs/tesla-p100-sxm2.c3183"]
    unverified: [driver_names]

  - name: Tesla V100 PCIe
    driver_names: [Tesla V100-PCIE-32GB, Tesla V100-PCIE-16GB]
    architecture: sm_70
    units: 80
    clock_mhz: 1380
    bandwidth_gb_s: 900
    l2_mib: 6
    peak_tflops: {tensor_fp16: 112, tensor_fp16_fp32acc: 112}
    source: [TPU, PL, F3D, CLPEAK, LOG, "https://www.techpowerup.com/gpu-specs/tesla-v100-pcie-32-gb.c3184"]
    notes: The name ends in 16GB or 32GB with the memory size.

  - name: Tesla V100 SXM2
    aliases: [V100]
    driver_names: [Tesla V100-SXM2-16GB, Tesla V100-SXM2-32GB]
    architecture: sm_70
    units: 80
    clock_mhz: 1530
    bandwidth_gb_s: 900
    l2_mib: 6
    peak_tflops: {tensor_fp16: 125, tensor_fp16_fp32acc: 125}
    source: [TPU, PL, F3D, CLPEAK, LOG, "https://www.techpowerup.com/gpu-specs/tesla-v100-sxm2-32-gb.c3185"]
    notes: >-
      The name ends in 16GB or 32GB. TechPowerUp gives the 16 GB part 1597 MHz and 1130 GB/s; the device
      reports 1530 MHz.

  - name: Tesla T4
    driver_names: [Tesla T4]
    architecture: sm_75
    units: 40
    clock_mhz: 1590
    bandwidth_gb_s: 320
    l2_mib: 4
    peak_tflops: {tensor_fp16: 65, tensor_fp16_fp32acc: 65, tensor_int8: 130}
    source: [TPU, PL, WIKI, CLPEAK, NVK, "https://www.techpowerup.com/gpu-specs/tesla-t4.c3316"]
    notes: FluidX3D lists 300 GB/s.

  - name: A10
    driver_names: [NVIDIA A10]
    architecture: sm_86
    units: 72
    clock_mhz: 1695
    bandwidth_gb_s: 600.2
    l2_mib: 6
    peak_tflops: {tensor_fp16: 125, tensor_fp16_fp32acc: 125, tensor_tf32: 62.5, tensor_int8: 250}
    source: [TPU, PL, WIKI, F3D, NVK, "https://www.techpowerup.com/gpu-specs/a10-pcie.c3793"]
    notes: TechPowerUp doubles FP64.

  - name: A10G
    driver_names: [NVIDIA A10G]
    architecture: sm_86
    units: 80
    clock_mhz: 1710
    bandwidth_gb_s: 600.2
    l2_mib: 6
    source: [TPU, LOG, NVK, "https://www.techpowerup.com/gpu-specs/a10g.c3798"]
    notes: "The device reports 80 SMs, TechPowerUp 72. Tensor peaks not established."

  - name: A30
    driver_names: [NVIDIA A30]
    architecture: sm_80
    units: 56
    clock_mhz: 1440
    bandwidth_gb_s: 933.1
    l2_mib: 24
    peak_tflops:
      tensor_fp16: 165.1
      tensor_fp16_fp32acc: 165.1
      tensor_tf32: 82.6
      tensor_int8: 330.3
      tensor_fp64: 10.3
    source: [TPU, WIKI, F3D, NVK, "https://www.techpowerup.com/gpu-specs/a30-pcie.c3792"]

  - name: A40
    driver_names: [NVIDIA A40]
    architecture: sm_86
    units: 84
    clock_mhz: 1740
    bandwidth_gb_s: 695.8
    l2_mib: 6
    peak_tflops: {tensor_fp16: 149.7, tensor_fp16_fp32acc: 149.7, tensor_tf32: 74.8, tensor_int8: 299.3}
    source: [TPU, PL, WIKI, F3D, NVK, "https://www.techpowerup.com/gpu-specs/a40-pcie.c3700"]

  - name: A100 PCIe 40 GB
    driver_names: [NVIDIA A100-PCIE-40GB]
    architecture: sm_80
    units: 108
    clock_mhz: 1410
    bandwidth_gb_s: 1555
    l2_mib: 40
    peak_tflops:
      tensor_fp16: 312
      tensor_fp16_fp32acc: 312
      tensor_tf32: 156
      tensor_int8: 624
      tensor_fp64: 19.5
    source: [TPU, WP, F3D, NVK, "https://www.techpowerup.com/gpu-specs/a100-pcie-40-gb.c3623"]

  - name: A100 PCIe 80 GB
    aliases: [A100 PCIe]
    driver_names: [NVIDIA A100 80GB PCIe]
    architecture: sm_80
    units: 108
    clock_mhz: 1410
    bandwidth_gb_s: 1935
    l2_mib: 40
    peak_tflops:
      tensor_fp16: 312
      tensor_fp16_fp32acc: 312
      tensor_tf32: 156
      tensor_int8: 624
      tensor_fp64: 19.5
    source: [TPU, WP, F3D, XLA, NVK, "https://www.techpowerup.com/gpu-specs/a100-pcie-80-gb.c3821"]
    notes: "TechPowerUp lists 80 MiB of L2; XLA 40."

  - name: A100 SXM4 40 GB
    aliases: [A100 40 GB]
    driver_names: [NVIDIA A100-SXM4-40GB]
    architecture: sm_80
    units: 108
    clock_mhz: 1410
    bandwidth_gb_s: 1555
    l2_mib: 40
    peak_tflops:
      tensor_fp16: 312
      tensor_fp16_fp32acc: 312
      tensor_tf32: 156
      tensor_int8: 624
      tensor_fp64: 19.5
    source: [TPU, WP, F3D, NVK, "https://www.techpowerup.com/gpu-specs/a100-sxm4-40-gb.c3506"]

  - name: A100 SXM4 80 GB
    aliases: [A100, A100 80 GB, A100 SXM, A100 SXM4]
    driver_names: [NVIDIA A100-SXM4-80GB]
    architecture: sm_80
    units: 108
    clock_mhz: 1410
    bandwidth_gb_s: 2039
    l2_mib: 40
    peak_tflops:
      tensor_fp16: 312
      tensor_fp16_fp32acc: 312
      tensor_tf32: 156
      tensor_int8: 624
      tensor_fp64: 19.5
    source: [TPU, WP, F3D, NVK, "https://www.techpowerup.com/gpu-specs/a100-sxm4-80-gb.c3746"]

  - name: RTX A6000
    aliases: [A6000]
    driver_names: [NVIDIA RTX A6000]
    architecture: sm_86
    units: 84
    clock_mhz: 1800
    bandwidth_gb_s: 768
    l2_mib: 6
    peak_tflops: {tensor_fp16: 154.8, tensor_fp16_fp32acc: 154.8, tensor_tf32: 77.4, tensor_int8: 309.7}
    source: [TPU, PL, NVK, "https://www.techpowerup.com/gpu-specs/rtx-a6000.c3686"]

  - name: L4
    driver_names: [NVIDIA L4]
    architecture: sm_89
    units: 58
    clock_mhz: 2040
    bandwidth_gb_s: 300.1
    l2_mib: 48
    peak_tflops:
      tensor_fp16: 121
      tensor_fp16_fp32acc: 121
      tensor_tf32: 60
      tensor_fp8: 242.3
      tensor_int8: 242
    source: [TPU, PL, WIKI, LOG, NVK, "https://www.techpowerup.com/gpu-specs/l4.c4091"]
    notes: "The device reports 58 SMs, TechPowerUp 60."

  - name: L40
    driver_names: [NVIDIA L40]
    architecture: sm_89
    units: 142
    clock_mhz: 2490
    bandwidth_gb_s: 864
    l2_mib: 96
    peak_tflops: {tensor_fp16: 181, tensor_fp16_fp32acc: 181, tensor_tf32: 90.5, tensor_int8: 362}
    source: [TPU, PL, F3D, NVK, "https://www.techpowerup.com/gpu-specs/l40.c3959"]
    notes: "Wikipedia gives 362 for FP16, twice the datasheet figure used here."

  - name: L40S
    driver_names: [NVIDIA L40S]
    architecture: sm_89
    units: 142
    clock_mhz: 2520
    tensor_clock_mhz: 2490
    bandwidth_gb_s: 864
    l2_mib: 96
    peak_tflops:
      tensor_fp16: 362
      tensor_fp16_fp32acc: 362
      tensor_tf32: 183
      tensor_fp8: 733
      tensor_int8: 733
    source: [TPU, MLE, LOG, F3D, NVK, "https://www.techpowerup.com/gpu-specs/l40s.c4173"]
    notes: >-
      The device reports 96 MiB of L2, TechPowerUp 48. The tensor clock is the one that the FP16 peak
      implies.

  - name: RTX 6000 Ada
    driver_names: [NVIDIA RTX 6000 Ada Generation]
    architecture: sm_89
    units: 142
    clock_mhz: 2505
    bandwidth_gb_s: 960
    l2_mib: 96
    peak_tflops:
      tensor_fp16: 364.2
      tensor_fp16_fp32acc: 364.2
      tensor_tf32: 182.1
      tensor_fp8: 728.5
      tensor_int8: 728.5
    source: [TPU, NVK, "https://www.techpowerup.com/gpu-specs/rtx-6000-ada-generation.c3933"]

  - name: H100 SXM
    aliases: [H100, H100 SXM5]
    driver_names: [NVIDIA H100 80GB HBM3]
    architecture: sm_90
    units: 132
    sm_groups: [18, 18, 16, 16, 16, 16, 16, 8, 2, 2, 2, 2]
    clock_mhz: 1980
    tensor_clock_mhz: 1830
    bandwidth_gb_s: 3352
    measured_bandwidth_gb_s: 3236
    memory_latency_ns: 399
    l2_mib: 50
    peak_tflops:
      tensor_fp16: 989
      tensor_fp16_fp32acc: 989
      tensor_tf32: 494.5
      tensor_fp8: 1979
      tensor_int8: 1979
      tensor_fp64: 66.9
    source: [TPU, MLE, WIKI, LOG, NVK, "https://www.techpowerup.com/gpu-specs/h100-sxm5-80-gb.c3900"]
    notes: >-
      Tensor peaks assume 1830 MHz. The SM groups were counted on hardware; another card may be grouped
      differently. The measured bandwidth and the latency are those of 'gpuocc lab latency --recorded'.

  - name: H100 PCIe
    driver_names: [NVIDIA H100 PCIe]
    architecture: sm_90
    units: 114
    clock_mhz: 1755
    tensor_clock_mhz: 1620
    bandwidth_gb_s: 2039
    l2_mib: 50
    peak_tflops:
      tensor_fp16: 756
      tensor_fp16_fp32acc: 756
      tensor_tf32: 378
      tensor_fp8: 1513
      tensor_int8: 1513
      tensor_fp64: 51.2
    source: [TPU, MLE, WIKI, LOG, NVK, "https://www.techpowerup.com/gpu-specs/h100-pcie-80-gb.c3899"]
    notes: Tensor peaks assume 1620 MHz.

  - name: H100 NVL
    driver_names: [NVIDIA H100 NVL]
    architecture: sm_90
    units: 132
    clock_mhz: 1785
    tensor_clock_mhz: 1545
    bandwidth_gb_s: 3938
    peak_tflops:
      tensor_fp16: 835.5
      tensor_fp16_fp32acc: 835.5
      tensor_tf32: 417.5
      tensor_int8: 1670.5
      tensor_fp64: 60.3
    source: [TPU, PL, F3D, NVK, "https://www.techpowerup.com/gpu-specs/h100-nvl-94-gb.c4327"]
    notes: >-
      L2 left empty: TechPowerUp says 50 MiB but is wrong for H200. The tensor clock is the one that the
      FP16 peak implies.

  - name: H200 SXM
    aliases: [H200]
    driver_names: [NVIDIA H200]
    architecture: sm_90
    units: 132
    clock_mhz: 1980
    tensor_clock_mhz: 1830
    bandwidth_gb_s: 4800
    l2_mib: 60
    peak_tflops:
      tensor_fp16: 989
      tensor_fp16_fp32acc: 989
      tensor_tf32: 494.5
      tensor_fp8: 1979
      tensor_int8: 1979
      tensor_fp64: 66.9
    source: [TPU, MLE, F3D, LOG, NVK, "https://www.techpowerup.com/gpu-specs/h200-sxm-141-gb.c4255"]
    notes: "Tensor peaks assume 1830 MHz. The device reports 60 MiB of L2; TechPowerUp and XLA say 50."

  - name: H200 NVL
    driver_names: [NVIDIA H200 NVL]
    architecture: sm_90
    units: 132
    clock_mhz: 1785
    tensor_clock_mhz: 1554
    bandwidth_gb_s: 4800
    peak_tflops:
      tensor_fp16: 840
      tensor_fp16_fp32acc: 840
      tensor_tf32: 420
      tensor_int8: 1680
      tensor_fp64: 60.3
    source: [TPU, PL, F3D, NVK, "https://www.techpowerup.com/gpu-specs/h200-nvl.c4254"]
    notes: >-
      Tensor figures are rounded in the source. L2 left empty as for H100 NVL. The tensor clock is the one
      that the FP16 peak implies.

  - name: GH200 96 GB
    aliases: [GH200]
    driver_names: [NVIDIA GH200 480GB, NVIDIA GH200 120GB]
    architecture: sm_90
    units: 132
    clock_mhz: 1980
    tensor_clock_mhz: 1830
    bandwidth_gb_s: 4023
    l2_mib: 60
    peak_tflops:
      tensor_fp16: 989
      tensor_fp16_fp32acc: 989
      tensor_tf32: 494.5
      tensor_fp8: 1979
      tensor_int8: 1979
      tensor_fp64: 66.9
    source: [LOG, MLE, F3D, NVK]
    notes: >-
      Tensor peaks assume 1830 MHz. Also reported as NVIDIA GH200 120GB. Bandwidth is 2619 MHz x 2 x 6144
      bits (published: 4000).

  - name: H20
    driver_names: [NVIDIA H20]
    architecture: sm_90
    units: 78
    clock_mhz: 1980
    bandwidth_gb_s: 4000
    peak_tflops:
      fp64: 1
      tensor_fp16: 148
      tensor_fp16_fp32acc: 148
      tensor_tf32: 74
      tensor_fp8: 296
      tensor_int8: 296
    source: [LOG, H20, NVK]
    unverified: [clock_mhz]
    notes: >-
      Fails the cross-check: 44 TFLOPS would need 2200 MHz. Peaks come from press reports. Do not apply
      the 9.0 tensor or FP64 rates.

  - name: B200
    driver_names: [NVIDIA B200]
    architecture: sm_100
    units: 148
    clock_mhz: 1965
    tensor_clock_mhz: 1856
    bandwidth_gb_s: 7672
    l2_mib: 126.5
    peak_tflops:
      tensor_fp16: 2250
      tensor_fp16_fp32acc: 2250
      tensor_tf32: 1125
      tensor_fp8: 4500
      tensor_int8: 4500
      tensor_fp4: 9000
    source: [TPU, XLA, MLE, OCLB, NVK, "https://www.techpowerup.com/gpu-specs/b200.c4210"]
    notes: >-
      Bandwidth and L2 as the device reports them (published: 8000 GB/s). Tensor peaks imply about 1850
      MHz. TechPowerUp lists memory for one die only. The tensor clock is the one that the FP16 peak
      implies.

  - name: GB200 (one GPU)
    aliases: [GB200]
    driver_names: [NVIDIA GB200]
    architecture: sm_100
    units: 152
    clock_mhz: 2062
    tensor_clock_mhz: 2008
    bandwidth_gb_s: 7928
    l2_mib: 129.25
    peak_tflops:
      tensor_fp16: 2500
      tensor_fp16_fp32acc: 2500
      tensor_tf32: 1250
      tensor_fp8: 5000
      tensor_int8: 5000
      tensor_fp4: 10000
    source: [XLA, MLE, NVK]
    notes: The tensor clock is the one that the FP16 peak implies.

  - name: B300
    driver_names: [NVIDIA B300 SXM6 AC]
    architecture: sm_103
    units: 148
    clock_mhz: 2032
    tensor_clock_mhz: 1856
    bandwidth_gb_s: 8000
    peak_tflops: {tensor_fp16: 2250, tensor_fp16_fp32acc: 2250, tensor_tf32: 1125, tensor_fp8: 4500}
    source: [TPU, OCLB, MLE, F3D, NVK, "https://www.techpowerup.com/gpu-specs/b300.c4375"]
    notes: >-
      The device reports 148 SMs, XLA 158. INT8 and FP4 not established. The tensor clock is the one that
      the FP16 peak implies.

  - name: GeForce GTX 470
    driver_names: [GeForce GTX 470]
    architecture: sm_20
    units: 14
    clock_mhz: 1215
    bandwidth_gb_s: 133.9
    l2_mib: 0.625
    peak_tflops: {fp64: 0.136}
    source: [TPU, WIKI, "https://www.techpowerup.com/gpu-specs/geforce-gtx-470.c267"]
    unverified: [driver_names]
    notes: "Shader clock; the core clock is half. FP64 is 1/8 of FP32."

  - name: GeForce GTX 570
    driver_names: [GeForce GTX 570]
    architecture: sm_20
    units: 15
    clock_mhz: 1464
    bandwidth_gb_s: 152
    l2_mib: 0.625
    peak_tflops: {fp64: 0.176}
    source: [TPU, WIKI, "https://www.techpowerup.com/gpu-specs/geforce-gtx-570.c269"]
    unverified: [driver_names]
    notes: "Shader clock; the core clock is half. FP64 is 1/8 of FP32."

  - name: GeForce GTX 580
    driver_names: [GeForce GTX 580]
    architecture: sm_20
    units: 16
    clock_mhz: 1544
    bandwidth_gb_s: 192.4
    l2_mib: 0.75
    peak_tflops: {fp64: 0.198}
    source: [TPU, WIKI, LOG, "https://www.techpowerup.com/gpu-specs/geforce-gtx-580.c270"]
    notes: "Shader clock; the core clock is half. FP64 is 1/8 of FP32."

  - name: GeForce GTX 670
    driver_names: [GeForce GTX 670]
    architecture: sm_30
    units: 7
    clock_mhz: 980
    bandwidth_gb_s: 192.3
    l2_mib: 0.5
    source: [TPU, WIKI, "https://www.techpowerup.com/gpu-specs/geforce-gtx-670.c362"]
    unverified: [driver_names]

  - name: GeForce GTX 680
    driver_names: [GeForce GTX 680]
    architecture: sm_30
    units: 8
    clock_mhz: 1058
    bandwidth_gb_s: 192.3
    l2_mib: 0.5
    source: [TPU, WIKI, "https://www.techpowerup.com/gpu-specs/geforce-gtx-680.c342"]
    unverified: [driver_names]

  - name: GeForce GTX 750 Ti
    driver_names: [GeForce GTX 750 Ti]
    architecture: sm_50
    units: 5
    clock_mhz: 1085
    bandwidth_gb_s: 86.4
    l2_mib: 2
    source: [TPU, WIKI, "https://www.techpowerup.com/gpu-specs/geforce-gtx-750-ti.c2548"]
    unverified: [driver_names]

  - name: GeForce GTX 980
    driver_names: [GeForce GTX 980]
    architecture: sm_52
    units: 16
    clock_mhz: 1216
    bandwidth_gb_s: 224.4
    l2_mib: 2
    source: [TPU, WIKI, LOG, "https://www.techpowerup.com/gpu-specs/geforce-gtx-980.c2621"]

  - name: GeForce GTX 1080
    driver_names: [GeForce GTX 1080]
    architecture: sm_61
    units: 20
    clock_mhz: 1733
    bandwidth_gb_s: 320.3
    l2_mib: 2
    source: [TPU, WIKI, LOG, "https://www.techpowerup.com/gpu-specs/geforce-gtx-1080.c2839"]

  - name: GeForce GTX 1080 Ti
    driver_names: [GeForce GTX 1080 Ti]
    architecture: sm_61
    units: 28
    clock_mhz: 1582
    bandwidth_gb_s: 484.4
    l2_mib: 2.75
    source: [TPU, WIKI, "https://www.techpowerup.com/gpu-specs/geforce-gtx-1080-ti.c2877"]
    unverified: [driver_names]

  - name: GeForce RTX 2060
    driver_names: [NVIDIA GeForce RTX 2060]
    architecture: sm_75
    units: 30
    clock_mhz: 1680
    bandwidth_gb_s: 336
    l2_mib: 3
    peak_tflops: {tensor_fp16: 51.61, tensor_fp16_fp32acc: 25.8, tensor_int8: 103.2}
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-2060.c3310"]

  - name: GeForce RTX 2070
    driver_names: [NVIDIA GeForce RTX 2070]
    architecture: sm_75
    units: 36
    clock_mhz: 1620
    bandwidth_gb_s: 448
    l2_mib: 4
    peak_tflops: {tensor_fp16: 59.72, tensor_fp16_fp32acc: 29.9, tensor_int8: 119.4}
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-2070.c3252"]

  - name: GeForce RTX 2080
    driver_names: [NVIDIA GeForce RTX 2080]
    architecture: sm_75
    units: 46
    clock_mhz: 1710
    bandwidth_gb_s: 448
    l2_mib: 4
    peak_tflops: {tensor_fp16: 80.55, tensor_fp16_fp32acc: 40.3, tensor_int8: 161.1}
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-2080.c3224"]

  - name: GeForce RTX 2080 Ti
    driver_names: [NVIDIA GeForce RTX 2080 Ti]
    architecture: sm_75
    units: 68
    clock_mhz: 1545
    bandwidth_gb_s: 616
    l2_mib: 5.5
    peak_tflops: {tensor_fp16: 107.6, tensor_fp16_fp32acc: 53.8, tensor_int8: 215.2}
    source: [TPU, WIKI, WP, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-2080-ti.c3305"]

  - name: GeForce RTX 3060
    driver_names: [NVIDIA GeForce RTX 3060]
    architecture: sm_86
    units: 28
    clock_mhz: 1777
    bandwidth_gb_s: 360
    l2_mib: 3
    peak_tflops: {tensor_fp16: 51, tensor_fp16_fp32acc: 25.5, tensor_tf32: 12.7, tensor_int8: 101.9}
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-3060-12-gb.c3682"]
    notes: "12 GB model; the 8 GB model has 240 GB/s."

  - name: GeForce RTX 3070
    driver_names: [NVIDIA GeForce RTX 3070]
    architecture: sm_86
    units: 46
    clock_mhz: 1725
    bandwidth_gb_s: 448
    l2_mib: 4
    peak_tflops: {tensor_fp16: 81.3, tensor_fp16_fp32acc: 40.6, tensor_tf32: 20.3, tensor_int8: 162.6}
    source: [TPU, WIKI, PL, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-3070.c3674"]

  - name: GeForce RTX 3080
    driver_names: [NVIDIA GeForce RTX 3080]
    architecture: sm_86
    units: 68
    clock_mhz: 1710
    bandwidth_gb_s: 760.3
    l2_mib: 5
    peak_tflops: {tensor_fp16: 119.1, tensor_fp16_fp32acc: 59.5, tensor_tf32: 29.8, tensor_int8: 238}
    source: [TPU, WIKI, PL, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-3080.c3621"]
    notes: 10 GB model.

  - name: GeForce RTX 3090
    driver_names: [NVIDIA GeForce RTX 3090]
    architecture: sm_86
    units: 82
    clock_mhz: 1695
    bandwidth_gb_s: 936.2
    l2_mib: 6
    peak_tflops: {tensor_fp16: 142.3, tensor_fp16_fp32acc: 71, tensor_tf32: 35.6, tensor_int8: 284}
    source: [TPU, WIKI, PL, WP, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-3090.c3622"]

  - name: GeForce RTX 4060
    driver_names: [NVIDIA GeForce RTX 4060]
    architecture: sm_89
    units: 24
    clock_mhz: 2460
    bandwidth_gb_s: 272
    l2_mib: 24
    peak_tflops:
      tensor_fp16: 60
      tensor_fp16_fp32acc: 30.2
      tensor_tf32: 15.1
      tensor_fp8: 120.9
      tensor_int8: 120.9
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-4060.c4107"]

  - name: GeForce RTX 4060 Ti
    driver_names: [NVIDIA GeForce RTX 4060 Ti]
    architecture: sm_89
    units: 34
    clock_mhz: 2535
    bandwidth_gb_s: 288
    l2_mib: 32
    peak_tflops:
      tensor_fp16: 88
      tensor_fp16_fp32acc: 44.1
      tensor_tf32: 22.1
      tensor_fp8: 176.5
      tensor_int8: 176.5
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-4060-ti-16-gb.c4155"]

  - name: GeForce RTX 4070
    driver_names: [NVIDIA GeForce RTX 4070]
    architecture: sm_89
    units: 46
    clock_mhz: 2475
    bandwidth_gb_s: 504.2
    l2_mib: 36
    peak_tflops:
      tensor_fp16: 117
      tensor_fp16_fp32acc: 58.3
      tensor_tf32: 29.1
      tensor_fp8: 233.2
      tensor_int8: 233.2
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-4070.c3924"]

  - name: GeForce RTX 4080
    driver_names: [NVIDIA GeForce RTX 4080]
    architecture: sm_89
    units: 76
    clock_mhz: 2505
    bandwidth_gb_s: 716.8
    l2_mib: 64
    peak_tflops:
      tensor_fp16: 195
      tensor_fp16_fp32acc: 97.5
      tensor_tf32: 48.7
      tensor_fp8: 389.9
      tensor_int8: 389.9
    source: [TPU, WIKI, PL, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-4080.c3888"]

  - name: GeForce RTX 4090
    driver_names: [NVIDIA GeForce RTX 4090]
    architecture: sm_89
    units: 128
    clock_mhz: 2520
    bandwidth_gb_s: 1008
    l2_mib: 72
    peak_tflops:
      tensor_fp16: 330.3
      tensor_fp16_fp32acc: 165.2
      tensor_tf32: 82.6
      tensor_fp8: 660.6
      tensor_int8: 660.6
    source: [TPU, WIKI, PL, WP, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-4090.c3889"]

  - name: GeForce RTX 5060
    driver_names: [NVIDIA GeForce RTX 5060]
    architecture: sm_120
    units: 30
    clock_mhz: 2497
    bandwidth_gb_s: 448
    l2_mib: 32
    peak_tflops:
      tensor_fp16: 77
      tensor_fp16_fp32acc: 38.4
      tensor_tf32: 19.2
      tensor_int8: 153.4
      tensor_fp4: 307
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-5060.c4219"]
    unverified: [l2_mib]
    notes: "TechPowerUp gives the same L2 as for the 5060 Ti; not confirmed."

  - name: GeForce RTX 5060 Ti
    driver_names: [NVIDIA GeForce RTX 5060 Ti]
    architecture: sm_120
    units: 36
    clock_mhz: 2572
    bandwidth_gb_s: 448
    l2_mib: 32
    peak_tflops:
      tensor_fp16: 95
      tensor_fp16_fp32acc: 47.4
      tensor_tf32: 23.7
      tensor_int8: 189.6
      tensor_fp4: 380
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-5060-ti-16-gb.c4292"]

  - name: GeForce RTX 5070
    driver_names: [NVIDIA GeForce RTX 5070]
    architecture: sm_120
    units: 48
    clock_mhz: 2512
    bandwidth_gb_s: 672
    l2_mib: 48
    peak_tflops:
      tensor_fp16: 123
      tensor_fp16_fp32acc: 61.7
      tensor_tf32: 30.9
      tensor_int8: 246.9
      tensor_fp4: 494
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-5070.c4218"]

  - name: GeForce RTX 5070 Ti
    driver_names: [NVIDIA GeForce RTX 5070 Ti]
    architecture: sm_120
    units: 70
    clock_mhz: 2452
    bandwidth_gb_s: 896
    l2_mib: 48
    peak_tflops:
      tensor_fp16: 176
      tensor_fp16_fp32acc: 87.9
      tensor_tf32: 43.9
      tensor_int8: 351.5
      tensor_fp4: 703
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-5070-ti.c4243"]

  - name: GeForce RTX 5080
    driver_names: [NVIDIA GeForce RTX 5080]
    architecture: sm_120
    units: 84
    clock_mhz: 2617
    bandwidth_gb_s: 960
    l2_mib: 64
    peak_tflops:
      tensor_fp16: 225
      tensor_fp16_fp32acc: 112.6
      tensor_tf32: 56.3
      tensor_int8: 450.2
      tensor_fp4: 900
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-5080.c4217"]

  - name: GeForce RTX 5090
    driver_names: [NVIDIA GeForce RTX 5090]
    architecture: sm_120
    units: 170
    clock_mhz: 2407
    bandwidth_gb_s: 1792
    l2_mib: 96
    peak_tflops:
      tensor_fp16: 419
      tensor_fp16_fp32acc: 209.5
      tensor_tf32: 104.8
      tensor_int8: 838
      tensor_fp4: 1676
    source: [TPU, WIKI, NVK, "https://www.techpowerup.com/gpu-specs/geforce-rtx-5090.c4216"]

  - name: RTX PRO 6000 Blackwell
    aliases: [RTX PRO 6000]
    driver_names: [NVIDIA RTX PRO 6000 Blackwell Workstation Edition]
    architecture: sm_120
    units: 188
    clock_mhz: 2617
    bandwidth_gb_s: 1792
    l2_mib: 128
    peak_tflops: {tensor_fp16: 503.8, tensor_int8: 1007.6, tensor_fp4: 2015.2}
    source: [TPU, F3D, XLA, NVK, "https://www.techpowerup.com/gpu-specs/rtx-pro-6000-blackwell.c4272"]
    notes: Server and Max-Q editions have other names and clocks.

  - name: Jetson Nano
    driver_names: [NVIDIA Tegra X1]
    architecture: sm_53
    units: 1
    clock_mhz: 921
    bandwidth_gb_s: 25.6
    l2_mib: 0.25
    source: [TPU, LOG, "https://www.techpowerup.com/gpu-specs/jetson-nano.c3643"]
    notes: Shares its name with the 2-SM Jetson TX1. The published FP32 figure is rounded.

  - name: Jetson TX2
    driver_names: [NVIDIA Tegra X2]
    architecture: sm_62
    units: 2
    clock_mhz: 1300
    bandwidth_gb_s: 59.71
    l2_mib: 0.5
    source: [TPU, LOG, "https://www.techpowerup.com/gpu-specs/jetson-tx2.c3231"]

  - name: Jetson AGX Xavier
    driver_names: [Xavier]
    architecture: sm_72
    units: 8
    clock_mhz: 1377
    bandwidth_gb_s: 136.5
    l2_mib: 0.5
    source: [TPU, LOG, "https://www.techpowerup.com/gpu-specs/jetson-agx-xavier-32-gb.c4088"]
    notes: Xavier NX has the same driver name with 6 SMs.

  - name: Jetson AGX Orin 64 GB
    aliases: [Jetson AGX Orin]
    driver_names: [Orin]
    architecture: sm_87
    units: 16
    clock_mhz: 1300
    bandwidth_gb_s: 204.8
    l2_mib: 4
    source: [TPU, LOG, "https://www.techpowerup.com/gpu-specs/jetson-agx-orin-64-gb.c4085"]
    notes: >-
      All Orin modules report the same name; SM count and clock vary with the power mode. The device
      reports 4 MiB of L2, TechPowerUp 6.

  - name: Jetson Orin NX 16 GB
    aliases: [Jetson Orin NX]
    driver_names: [Orin]
    architecture: sm_87
    units: 8
    clock_mhz: 918
    bandwidth_gb_s: 102.4
    l2_mib: 2
    source: [TPU, LOG, "https://www.techpowerup.com/gpu-specs/jetson-orin-nx-16-gb.c4086"]
    notes: >-
      All Orin modules report the same name; SM count and clock vary with the power mode. The device
      reports 2 MiB of L2, TechPowerUp 4.

  - name: Jetson Orin Nano Super
    driver_names: [Orin]
    architecture: sm_87
    units: 8
    clock_mhz: 1020
    bandwidth_gb_s: 102.4
    l2_mib: 2
    source: [TPU, LOG, "https://www.techpowerup.com/gpu-specs/jetson-orin-nano-super.c4377"]
    notes: "All Orin modules report the same name; SM count and clock vary with the power mode."

  - name: Jetson AGX Thor (T5000)
    aliases: [Jetson AGX Thor]
    driver_names: [NVIDIA Thor]
    architecture: sm_110
    units: 20
    clock_mhz: 1575
    bandwidth_gb_s: 273.2
    l2_mib: 32
    source: [TPU, LOG, "https://www.techpowerup.com/gpu-specs/jetson-t5000.c4370"]
    unverified: [clock_mhz, fp64]
    notes: >-
      Clock not settled: deviceQuery prints 1049 MHz, TechPowerUp 2525. The device reports 32 MiB of L2.

  - name: DGX Spark (GB10)
    aliases: [GB10, DGX Spark]
    driver_names: [NVIDIA GB10]
    architecture: sm_121
    units: 48
    clock_mhz: 2418
    bandwidth_gb_s: 273.2
    l2_mib: 24
    source: [TPU, LOG, F3D, NVK, "https://www.techpowerup.com/gpu-specs/gb10.c4342"]
    notes: "The device reports 24 MiB of L2, TechPowerUp 50."
