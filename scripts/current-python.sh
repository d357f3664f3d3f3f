#!/usr/bin/env bash
# Runs a Python that has what Debian lacks: Gymnasium, and the current grpcio, protobuf and mypy.
# Usage: scripts/current-python.sh [PYTHON'S ARGUMENTS...]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
prefix=$("$root/scripts/from-conda.sh" current-python \
  'python>=3.11' grpcio 'gymnasium>=1.1' mypy protobuf types-protobuf)
PYTHONPATH=$root/sdk/python exec "$prefix/bin/python" -s "$@"
