#!/bin/sh
# Runs a plan as a Slurm job array, and merges its shards when they have all ended.
#
#   submit.sh PLAN.json SHARDS FOLDER
#
# FOLDER gets results.csv and summary.csv. After a time limit or a failed node, the same command
# makes only the runs that are missing. Every node needs formicary on its PATH, and FOLDER.
set -eu
usage="usage: submit.sh PLAN.json SHARDS FOLDER"
plan=${1:?$usage} shards=${2:?$usage} folder=${3:?$usage}

# A fault in the plan is reported now, and not by every task after its wait in the queue.
formicary experiment "$plan" --dry-run >/dev/null
mkdir -p "$folder"

here=$(dirname "$0")
array=$(sbatch --parsable --array="1-$shards" --output="$folder/shard-%a.log" \
  "$here/shard.sbatch" "$plan" "$shards" "$folder")
sbatch --dependency="afterany:${array%%;*}" --output="$folder/merge.log" \
  "$here/merge.sbatch" "$folder"
