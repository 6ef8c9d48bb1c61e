#!/usr/bin/env bash
# The default search against the exhaustive one, for docs/tune.md.
#   tune.sh run FOLDER JOB.yaml...   on a GPU: saves both results of each job; GPUOCC names the program
#   tune.sh table FOLDER             anywhere with jq: prints the table
set -euo pipefail

run() {
    local job name mode start
    mkdir -p "$folder"
    for job; do
        name=$(basename "$job" .yaml)
        for mode in "" --exhaustive; do
            start=$(date +%s%N)
            "${GPUOCC:-build/gpuocc}" tune "$job" ${mode:+"$mode"} --json >"$folder/$name${mode#-}.json"
            echo $((($(date +%s%N) - start) / 1000000)) >"$folder/$name${mode#-}.ms"
            echo "$name $mode: $(<"$folder/$name${mode#-}.ms") ms"
        done
    done
}

# The default's choice is looked up in the exhaustive run, so that both times come from one process.
table() {
    local whole name
    echo "| Kernel | Candidates | Fastest | Time | Behind exhaustive | Default / exhaustive | Over the API | Over 256 |"
    echo "| --- | ---: | --- | ---: | ---: | ---: | ---: | ---: |"
    for whole in "$folder"/*-exhaustive.json; do
        name=${whole%-exhaustive.json}
        jq -r --slurpfile whole "$whole" --arg name "${name##*/}" --argjson ms "$(<"$name.ms")" \
            --argjson whole_ms "$(<"$name-exhaustive.ms")" '
            def places(n): . * pow(10; n) | round / pow(10; n) | tostring
                | . + (if contains(".") then "" else "." end) + "00" | .[:index(".") + n + 1];
            def launch: [.block, .params, .max_regs, .carveout, .whole_waves];
            def gain: if . then "\(.gain | places(2))x" else "-" end;
            def words: [(.block | map(select(. > 1) | tostring) | join("x")), (.params | to_entries[] | "\(.key)=\(.value)"),
                "waves \(.whole_waves // empty)", "cap \(.max_regs // empty)", "carveout \(.carveout // empty)"] | join(", ");
            (.best | launch) as $chosen | $whole[0] as $all | ($all.candidates | map(select(.seconds))) as $timed
            | [$name, ($timed | length), (.best | words), "\(.best.seconds * 1e6 | round) µs",
               "\(($timed[] | select(launch == $chosen) | .seconds) / $all.best.seconds * 100 - 100 | places(1))%",
               "\($ms / 1000 | places(1)) / \($whole_ms / 1000 | places(1)) s = \($ms / $whole_ms | places(2))",
               (.api_choice | gain), (.threads_256 | gain)]
            | "| " + (map(tostring) | join(" | ")) + " |"' "$name.json"
    done
}

folder=${2:?usage: tune.sh run FOLDER JOB.yaml... | tune.sh table FOLDER}
case $1 in
run) run "${@:3}" ;;
*) table ;;
esac
