#!/usr/bin/env bash
# Builds the programs against conda-forge's gRPC and Protobuf, which are far newer than Debian's,
# into build-current-grpc, and plays a match on that server. It needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/checking.sh

scripts/build.sh --packages
prefix=$(scripts/from-conda.sh current-grpc libgrpc libprotobuf)
build=$PWD/build-current-grpc
# Without optimisation, which would double the time. The libraries need their own libstdc++.
cmake -S . -B "$build" -G Ninja --log-level=WARNING -DBOTARENA_TESTS=OFF \
  -DCMAKE_CXX_FLAGS='-O0 -DNDEBUG' -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
  -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_STANDARD_LIBRARIES="$prefix/lib/libstdc++.so" >/dev/null
cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" -- -k 0
PATH=$build/bin:$PATH
ldd "$build/bin/arena-server" | has "$prefix/lib/libgrpc++" || fail "the server has another gRPC"

scratch=$(mktemp -d)
trap 'end_jobs; rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CONFIG_HOME=$scratch
unset ARENA_TOKEN
echo 'house_matches = 0' >arena.toml
arena-server --config arena.toml --listen 127.0.0.1:0 --http 127.0.0.1:0 --workers 0 2>server.log &
eventually "the server does not start" grep 'listening on' server.log
ARENA_SERVER=$(sed -n 's/.*listening on //p' server.log)
export ARENA_SERVER
timeout 120 arena play leapfrog --name solver | has finished || fail "a bot cannot play"
eventually "the bot is not ranked" sh -c 'arena leaderboard leapfrog --json | grep solver'
echo "The server builds and plays with $("$prefix/bin/protoc" --version)."
