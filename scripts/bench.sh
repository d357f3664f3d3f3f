#!/usr/bin/env bash
# Runs the benchmarks of docs/figures.md, or those that are named. All of them take about
# 40 minutes, and want the machine to themselves.
# Usage: scripts/bench.sh [NAME...]
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

all=(play load spectators store million solve frogger meanmax local child own_games ranking workbench
  maze cluclu python limits busy crowd)

run() {
  case $1 in
    spectators) build/bin/spectator_bench ;;
    million) build/bin/store_bench full ;;
    python | limits | busy | crowd) "tests/bench/$1_bench.py" ;;
    *) "build/bin/$1_bench" ;;
  esac
}

(($# > 0)) || set -- "${all[@]}"
for name in "$@"; do
  if [[ " ${all[*]} " != *" $name "* ]]; then
    echo "There is no benchmark $name. Choose from: ${all[*]}" >&2
    exit 2
  fi
done
install_missing default-jdk-headless nodejs postgresql python3-grpcio time
scripts/build.sh all
for name in "$@"; do
  printf '\n== %s\n' "$name"
  run "$name"
done
