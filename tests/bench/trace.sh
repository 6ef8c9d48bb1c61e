#!/usr/bin/env bash
# Times `gpuocc analyze` against Python's json.load on one large trace: a real one, repeated at later times.
# Usage: tests/bench/trace.sh [GPUOCC [MEGABYTES]]. Needs python3, GNU time, and 7 GB of memory for Python.
set -euo pipefail

gpuocc=${1:-build/gpuocc}
megabytes=${2:-1000}
trace=$(mktemp)
trap 'rm -f "$trace"' EXIT

gzip -dc "$(dirname "$0")/../data/profiles/transformer.trace.json.gz" | awk -v bytes="${megabytes}e6" '
    in_events && /^  \],/ { in_events = 0; ended = 1 }
    in_events { events = events $0 "\n" }
    ended { tail = tail $0 "\n" }
    !in_events && !ended { print }
    /"traceEvents"/ { in_events = 1 }
    END {
        pieces = split(events, piece, /"ts": 7356654/)
        for (copy = 0; copy * length(events) < bytes + 0; copy++) {
            printf "%s%s", copy ? "," : "", piece[1]
            for (i = 2; i <= pieces; i++)
                printf "\"ts\": %d%s", 7356654 + copy, piece[i]
        }
        printf "%s", tail
    }' >"$trace"

measure() {
    env time -f "$1: %e s, %U s in user mode, %M kB at the peak" "${@:2}"
}

echo "$(wc -c <"$trace") bytes"
measure "gpuocc analyze" "$gpuocc" analyze "$trace" | sed -n 1p
measure "$(python3 --version) json.load" python3 -c 'import json, os, sys; trace = json.load(open(sys.argv[1])); os._exit(0)' "$trace"
