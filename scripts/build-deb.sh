#!/usr/bin/env bash
# Builds the Debian package, build/botarena_VERSION_ARCHITECTURE.deb.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_missing dpkg-dev file
scripts/build.sh
cpack --config build/CPackConfig.cmake -B build
