#!/bin/sh
#SBATCH --job-name=formicary-merge
#SBATCH --time=00:10:00
folder=$1

exec formicary merge "$folder"/shard-*.csv \
  --out "$folder/results.csv" --summary "$folder/summary.csv"
