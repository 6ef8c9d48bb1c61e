#!/usr/bin/env bash
# Holds the operations that `gpuocc analyze` finds in six cuBLAS products against 2 n^3, and its occupancy against
# Nsight Compute's. Usage: tests/bench/tensor_count.sh [GPUOCC [PROFILE.csv]]. Needs an H100, nvcc, ncu and its counters.
set -euo pipefail

gpuocc=${1:-build/gpuocc}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
profile=${2:-$scratch/profile.csv}

nvcc -O3 -arch=sm_90 "$(dirname "$0")/../data/profiles/gemm.cu" -lcublasLt -o "$scratch/gemm"
ncu --clock-control none --profile-from-start off --csv --page raw --section LaunchStats --section Occupancy \
    --section SpeedOfLight --section SpeedOfLight_HierarchicalTensorRooflineChart \
    --metrics "$(printf 'sm__ops_path_tensor_src_%s.sum,' fp16 bf16_dst_fp32 tf32_dst_fp32 fp8_sparsity_off int8 fp64)gpu__time_duration.sum" \
    "$scratch/gemm" >"$profile"

"$gpuocc" analyze "$profile" --format csv | awk -F, '
    { while (match($0, /"[^"]*"/)) { name = substr($0, RSTART + 1, RLENGTH - 2); gsub(/,/, "", name); $0 = substr($0, 1, RSTART - 1) name substr($0, RSTART + RLENGTH) } }
    NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
    {
        operations = $column["flops"] + $column["operations_tensor_int8"]
        gap = $column["occupancy"] - $column["profiler_occupancy"]
        printf "%.50s: %.6f of 2 n^3; occupancy %s, Nsight Compute %s; %s\n", $1, operations / (2 * 4096 ^ 3),
            $column["occupancy"], $column["profiler_occupancy"], $column["verdict_label"]
        right += operations > 0.99 * 2 * 4096 ^ 3 && operations < 1.01 * 2 * 4096 ^ 3
        differing += (gap > 0.001 || gap < -0.001) && $column["limiters"] != "cluster"
    }
    END {
        print right + 0 " of 6 products are within 1%; " differing + 0 " occupancies differ, cluster caps aside"
        exit right != 6 || differing
    }'
