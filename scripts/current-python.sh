#!/usr/bin/env bash
# Runs a Python that has what Debian lacks: Gymnasium, and the current grpcio, protobuf and mypy.
# They come from conda-forge, once, into build/current-python. Without micromamba it exits with 77,
# which ctest counts as skipped, or fails if CI=true.
# Usage: scripts/current-python.sh [PYTHON'S ARGUMENTS...]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
prefix=$root/build/current-python
packages=('python>=3.11' grpcio 'gymnasium>=1.1' mypy protobuf types-protobuf)

mkdir -p "$root/build"
{
  flock 9
  if [[ $(cat "$prefix/installed" 2>/dev/null) != "${packages[*]}" ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "Gymnasium and the current grpcio and protobuf need micromamba." >&2
      [[ ${CI:-} == true ]] || exit 77
      exit 1
    fi
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
      "${packages[@]}" >&2
    echo "${packages[*]}" >"$prefix/installed"
  fi
} 9>"$prefix.lock"
PYTHONPATH=$root/sdk/python exec "$prefix/bin/python" -s "$@"
