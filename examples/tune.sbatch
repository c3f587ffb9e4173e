#!/bin/sh
# Tunes on every GPU of a Slurm job. Options after the folder go to `tune`:
#
#   sbatch --ntasks=8 tune.sbatch model.mlir out --effort=exhaustive
#
# The folder must be on a file system that all nodes share, and all GPUs of one model. It gets a
# database and a report for each task, and `merged.sqlite`, `winners.json` and `tuned.mlir`, or with
# `--emit=shared`, `libtuned.so`. If a task dies, submit the job again with as many tasks: only what
# is missing is tuned.
#
# Tuning is mostly compiling, so the job takes whole nodes and deals their cores out to its tasks.
# To share nodes with other jobs, submit with `--oversubscribe --cpus-per-task=16`.
#
#SBATCH --job-name=mlir-autotune
#SBATCH --gpus-per-task=1
#SBATCH --exclusive
set -eu
input=$1 folder=$2
shift 2
mkdir -p "$folder"

output=tuned.mlir settle=--require-db
for option; do
  case $option in
  --emit=shared) output=libtuned.so ;;
  --budget*) settle=--effort=none ;; # A kernel whose turn never came gets its best guess.
  esac
done

tasks_per_node=$(((SLURM_NTASKS + SLURM_JOB_NUM_NODES - 1) / SLURM_JOB_NUM_NODES))
cores=${SLURM_CPUS_PER_TASK:-$((SLURM_CPUS_ON_NODE / tasks_per_node))}

# Of an option that is given twice, the last counts.
srun --cpus-per-task="$cores" --kill-on-bad-exit=0 sh -c 'shard=$1/shard-$SLURM_PROCID; shift
  case " $* " in *" --emit=shared "*) unused=$shard.so ;; *) unused=/dev/null ;; esac
  exec mlir-autotune tune "$@" --shard=slurm --db="$shard.sqlite" --report="$shard.json" --trace= \
    -o "$unused"' sh "$folder" "$input" "$@"

mlir-autotune db import "$folder"/shard-*.sqlite --db="$folder/merged.sqlite"
mlir-autotune db export --db="$folder/merged.sqlite" > "$folder/winners.json"
srun --nodes=1 --ntasks=1 --cpus-per-task="$cores" mlir-autotune tune "$input" "$@" \
  --db="$folder/merged.sqlite" $settle -o "$folder/$output"
