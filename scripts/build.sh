#!/usr/bin/env bash
# Installs what is missing, and builds build/bin/arena and build/bin/arena-server.
# Usage: [PRESET=release|asan|tsan] scripts/build.sh [TARGET...]
# With --packages it only installs.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_missing bubblewrap ccache cmake g++ make ninja-build pkgconf \
  libabsl-dev libarchive-dev libboost-dev libcli11-dev libcsv-dev libeigen3-dev libgmock-dev \
  libgrpc++-dev libgtest-dev libmd4c-dev libmd4c-html0-dev libpq-dev libprotobuf-dev \
  libseccomp-dev libspdlog-dev libsqlite3-dev libssl-dev libtomlplusplus-dev liburiparser-dev \
  libutf8proc-dev libutfcpp-dev libxlsxwriter-dev nlohmann-json3-dev protobuf-compiler \
  protobuf-compiler-grpc python3 python3-numpy python3-protobuf zlib1g-dev
[[ ${1:-} != --packages ]] || exit 0

preset=${PRESET:-release}
(($# > 0)) || set -- arena arena-server
cmake --preset "$preset" --log-level=WARNING >/dev/null
cmake --build --preset "$preset" --parallel "$(nproc)" --target "$@"
