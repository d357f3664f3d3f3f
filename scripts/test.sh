#!/usr/bin/env bash
# Builds everything and runs the tests. Further arguments go to ctest.
# Usage: [PRESET=release|asan|tsan] scripts/test.sh [-R REGEX]
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_missing cargo golang-go kotlin libmono-system-numerics4.0-cil librust-itertools-dev \
  librust-rand-dev librust-regex-dev libreoffice-calc-nogui mono-mcs pypy3
install_missing chromium-headless-shell cmake curl default-jdk-headless firefox-esr git \
  libatinject-jsr330-api-java libcommons-logging-java libgoogle-gson-java libguava-java libguice-java \
  make nginx node-typescript nodejs openssl perl pgbouncer postgresql python3 python3-grpcio rustc \
  sqlite3 tmux
install_node_packages
preset=${PRESET:-release}
if [[ $preset == tsan ]]; then
  # ThreadSanitizer cannot see inside the prebuilt gRPC.
  scripts/build.sh server_test
  set -- -L '^server_test$' "$@"
else
  scripts/build.sh all
fi
log=$(mktemp)
trap 'rm "$log"' EXIT
# One more than the cores, since many tests mostly wait.
ctest --preset "$preset" --parallel $(($(nproc) + 1)) --output-log "$log" "$@"
if [[ ${CI:-} == true ]] && grep -F '(Skipped)' "$log"; then
  echo "With CI=true no test may skip." >&2
  exit 1
fi
