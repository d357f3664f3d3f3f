#!/usr/bin/env bash
# Runs clang-tidy on one translation unit of the release build. A pass is remembered under a
# hash of the tool, its config, the compile command and all that the unit includes.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
file=$1

object=$(ninja -C build -t query "$root/$file" | awk '/\.o$/ && !seen++ { print $1 }')
key=$({
  clang-tidy-19 --version | grep version
  cat .clang-tidy
  ninja -C build -t commands -s "$object"
  ninja -C build -t deps "$object" | sed -n 's/^    //p' | (cd build && xargs -d '\n' cat)
} | sed "s|$root||g" | sha256sum | cut -d ' ' -f 1)

passes=${XDG_CACHE_HOME:-$HOME/.cache}/botarena/tidy
[[ ! -e $passes/$key ]] || exit 0
if ! findings=$(clang-tidy-19 -p build --quiet "$file" 2>&1); then
  echo "$findings" >&2
  exit 1
fi
mkdir -p "$passes"
touch "$passes/$key"
