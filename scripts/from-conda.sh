#!/usr/bin/env bash
# Installs packages that Debian lacks from conda-forge, once, into build/NAME, and prints that folder.
# Without micromamba it exits with 77, which ctest counts as skipped, or fails if CI=true.
# Usage: scripts/from-conda.sh NAME PACKAGE...
set -euo pipefail
build=$(cd "$(dirname "$0")/.." && pwd)/build
prefix=$build/$1
shift

mkdir -p "$build"
exec 9>"$prefix.lock"
flock 9
if [[ $(cat "$prefix/installed" 2>/dev/null) != "$*" ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "These need micromamba: $*" >&2
    [[ ${CI:-} == true ]] || exit 77
    exit 1
  fi
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
  echo "$*" >"$prefix/installed"
fi
echo "$prefix"
