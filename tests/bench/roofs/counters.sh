#!/usr/bin/env bash
# Holds what each probe claims against Nsight Compute's counters; status 1 if one is off by more than 2%.
# Usage: counters.sh build/roof_counters
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

metrics=$("$1" --counters | grep -oE '[a-z0-9_]+\.sum' | sort -u | paste -sd,)
ncu --profile-from-start off --clock-control none --cache-control all --metrics "$metrics" \
    --csv --print-units base --log-file "$folder/counted" "$1" >"$folder/claims" || {
    cat "$folder/counted" >&2
    exit 3
}

awk '
    BEGIN { printf "%-26s %12s %12s %8s\n", "Probe", "Claimed", "Counted", "Ratio" }
    FNR == NR {
        cells = split($0, cell, "\",\"")
        if (cells > 3) {
            gsub(/[",]/, "", cell[cells])
            counted[substr(cell[1], 2), cell[cells - 2]] = cell[cells]
        }
        next
    }
    $1 == "claim" {
        sum = 0
        for (i = 4; i < NF; i += 2)
            sum += $i * counted[launch + 0, $(i + 1)]
        launch++
        off = sum < 0.98 * $3 || sum > 1.02 * $3
        failed += off
        printf "%-26s %12.5g %12.5g %8.4f%s\n", $2, $3, sum, sum / $3, off ? " !" : ""
    }
    END { exit failed > 0 || launch == 0 }
' "$folder/counted" "$folder/claims"
