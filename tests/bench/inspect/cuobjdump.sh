#!/usr/bin/env bash
# Holds inspect against cuobjdump on each library: every kernel's figures, then time and peak memory.
# Usage: cuobjdump.sh GPUOCC LIBRARY...    Needs cuobjdump and GNU time.
set -euo pipefail
gpuocc=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The median of three runs.
measure() {
    for _ in 1 2 3; do
        command time -f '%e s, %M KiB' "${@:2}" 2>&1 >"$scratch/out" | tail -n 1
    done | sort -n | sed -n "2s/^/  $1: /p"
}

for library in "${@:2}"; do
    echo "$library"
    measure cuobjdump cuobjdump -res-usage "$library"
    awk '/^arch = / { arch = $3; sm = substr(arch, 4) + 0 }
        /^ Function / { name = substr($2, 1, length($2) - 1) }
        /REG:.*CONSTANT\[0\]/ { split($0, f, /[ :]+/); print name, arch, f[3], f[7] - (sm >= 90 && f[7] ? 1024 : 0), f[5] }' \
        "$scratch/out" | sort >"$scratch/theirs"
    measure summary "$gpuocc" inspect "$library"
    measure CSV "$gpuocc" inspect "$library" --format csv
    measure JSON "$gpuocc" inspect "$library" --json
    sed -nE 's/^\{"name": "([^"]*)".*"arch": "([^"]*)".*"regs": ([0-9]+), "smem": ([0-9]+), "dyn.*"stack": ([0-9]+).*/\1 \2 \3 \4 \5/p' \
        "$scratch/out" | sort >"$scratch/ours"
    cmp "$scratch/ours" "$scratch/theirs"
    echo "  all $(wc -l <"$scratch/ours") kernels agree"
done
