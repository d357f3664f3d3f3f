#!/usr/bin/env bash
# Checks the formatting, and runs the linters on all code.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_missing clang-format-14 clang-tidy-19 git shellcheck
files() { git ls-files -z --cached --others --exclude-standard "$@"; }

files '*.c' '*.cc' '*.h' | xargs -0 clang-format-14 --dry-run --Werror
files '*.sh' .ci/run | xargs -0 shellcheck --external-sources
scripts/build.sh all
files '*.c' '*.cc' | xargs -0 -n 1 -P "$(nproc)" scripts/tidy.sh
echo "The formatter and the linters found nothing."
