#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, under AddressSanitizer and UBSan. The corpus
# and any finding are kept in build-fuzz/.
# Usage: [FUZZ_SECONDS=600] scripts/fuzz.sh [TARGET...]
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_missing clang-19 libclang-rt-19-dev llvm-19
PRESET=fuzz scripts/build.sh fuzzer
cd build-fuzz
targets=("$@")
(($# > 0)) || mapfile -t targets < <(bin/fuzzer)
for target in "${targets[@]}"; do
  mkdir -p "corpus/$target"
  ARENA_FUZZ=$target bin/fuzzer -max_total_time="${FUZZ_SECONDS:-600}" -timeout=20 \
    -max_len=8192 -close_fd_mask=2 -artifact_prefix="$target-" -print_final_stats=1 "corpus/$target"
done
