#!/usr/bin/env bash
# Checks the packages as their users meet them: elsewhere, and with the checkout out of reach.
# Usage: scripts/check-packages.sh [--built] [deb|install|fetch|python]...
# By default it builds first, and makes all four checks. `fetch` compiles the SDK afresh.
set -euo pipefail

fail() {
  echo "check-packages: $*" >&2
  exit 1
}

# Reads to the end, so that the writer does not fail.
has() { grep --fixed-strings "$1" >/dev/null; }

# Builds the CMake project in $1, with the further arguments.
build_project() {
  cmake -S "$1" -B "$1/build" -G Ninja -DCMAKE_BUILD_TYPE=None --log-level=WARNING \
    --no-warn-unused-cli "${@:2}" >/dev/null
  cmake --build "$1/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >"$1.log" ||
    fail "$1 does not build: $(cat "$1.log")"
}

plays() {
  arena match leapfrog --seed 1 --clock off --json --bot "$1" | has '"outcome":"finished"' ||
    fail "$1 does not play"
}

# Sets $site and $ARENA_SERVER. The package's own config is used, but for its places and ladders.
start_server() {
  sed "s|/var/lib/botarena|$PWD|" deb/etc/botarena/arena.toml >arena.toml
  touch server.log
  printf '[[ladder]]\nname = "%s"\ngame = "%s"\n' leapfrog leapfrog tron ./tron >>arena.toml
  arena-server --config arena.toml --listen 127.0.0.1:0 --http 127.0.0.1:0 --workers 1 \
    2>>server.log &
  server=$!
  trap 'kill "$server" && wait' EXIT
  until grep -q 'listening on' server.log; do
    kill -0 "$server" || fail "the server does not start: $(cat server.log)"
    sleep 0.1
  done
  site=$(sed -n 's/.*serving //p' server.log)
  ARENA_SERVER=$(sed -n 's/.*listening on //p' server.log)
  export ARENA_SERVER
}

check_deb() {
  export PATH=$PWD/deb/usr/bin:$PATH
  # Its complaints about unknown settings do not change its exit status.
  sed "s|=/usr/bin/|=$PWD/deb/usr/bin/|" deb/usr/lib/systemd/system/botarena.service >botarena.service
  systemd-analyze verify --man=no ./botarena.service >unit.log 2>&1 || fail "$(cat unit.log)"
  ! grep botarena.service unit.log || fail "systemd finds fault with the unit"

  arena new game python tron >/dev/null
  arena check tron >check.log || fail "the example game fails its check: $(cat check.log)"
  start_server
  curl -fsS "$site" | has '/site/main.js' || fail "the site has no front page"
  curl -fsS -o main.js "${site}site/main.js"
  curl -fsS -o python.zip "${site}ui/starters/python/leapfrog.zip"
  arena new cpp leapfrog cpp >/dev/null
  for bot in cpp python.zip; do
    timeout 600 arena submit leapfrog --name "${bot%.zip}" "$bot" >/dev/null
    arena leaderboard leapfrog --json | has "\"bot\":\"${bot%.zip}\"" || fail "$bot is not ranked"
  done
  echo "The Debian package serves its site, and ranks a C++ and a Python starter."
  timeout 600 arena submit tron --name cycle tron/starters/python >/dev/null
  arena leaderboard tron --json | has '"bot":"cycle"' || fail "an own game ranks no upload"
  echo "It checks and serves an own game, and ranks an upload to it."

  build_project cpp
  grep -q "^BotArena_DIR:PATH=$PWD/deb/" cpp/build/CMakeCache.txt || fail "another SDK was found"
  local practice=(--practice --set sizes=fixed --clock off)
  cpp/build/bot "${practice[@]}" | has finished || fail "a C++ bot cannot connect"
  arena new python leapfrog python >/dev/null
  PYTHONPATH=deb/usr/lib/python3/dist-packages /usr/bin/python3 python/bot.py "${practice[@]}" |
    has finished || fail "a Python bot cannot connect"
  echo "Bots made with its two SDKs connect and play."
}

check_install() {
  export PATH=$PWD/moved/bin:$PATH
  ! find moved -path '*players*' | grep . || fail "the solvers must not be installed for bots"
  arena new cpp leapfrog found >/dev/null
  (cd moved/include/botarena && find . -name '*.h' -printf '#include "%P"\n') >found/all_headers.cc
  build_project found
  grep -q "^BotArena_DIR:PATH=$PWD/moved/" found/build/CMakeCache.txt || fail "another SDK was found"
  plays found/build/bot
  echo "A project builds and runs a bot through find_package."
}

check_fetch() {
  export PATH=$PWD/moved/bin:$PATH
  arena new cpp leapfrog fetched >/dev/null
  sed -i "/^find_package/c include(FetchContent)\n\
FetchContent_Declare(BotArena GIT_REPOSITORY \"file://$PWD/source\" GIT_TAG main)\n\
FetchContent_MakeAvailable(BotArena)" fetched/CMakeLists.txt
  build_project fetched \
    -DCMAKE_DISABLE_FIND_PACKAGE_{Boost,GTest,LibArchive,nlohmann_json}=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_{PostgreSQL,spdlog,SQLite3,tomlplusplus}=ON
  plays fetched/build/bot
  echo "A project builds and runs a bot through FetchContent, without the server's dependencies."
}

# The script calls itself with this, in the scratch folder.
if [[ ${1:-} == --inside ]]; then
  "check_$2"
  exit
fi

cd "$(dirname "$0")/.."
source scripts/packages.sh
install_missing curl dpkg-dev file git python3-grpcio systemd
if [[ ${1:-} == --built ]]; then shift; else scripts/build.sh; fi
(($# > 0)) || set -- deb install fetch python

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The sandbox of a server that runs as root is another user's.
chmod 755 "$scratch"
cp scripts/check-packages.sh "$scratch"
cmake --install build --prefix "$scratch/installed" >/dev/null
mv "$scratch/installed" "$scratch/moved"

for check in "$@"; do
  case $check in
    deb)
      cpack --config build/CPackConfig.cmake -B "$scratch/cpack" >/dev/null
      apt-get install --simulate "$scratch"/cpack/*.deb >/dev/null
      dpkg-deb --extract "$scratch"/cpack/*.deb "$scratch/deb"
      ;;
    fetch)
      # A repository of the files as they are now, committed or not.
      git init --quiet --initial-branch main "$scratch/source"
      git ls-files -z --cached --others --exclude-standard |
        xargs -0 cp --parents --target-directory "$scratch/source"
      git -C "$scratch/source" add .
      git -C "$scratch/source" -c user.name=check -c user.email=check@localhost \
        commit --quiet --no-gpg-sign -m Source
      ;;
    install) ;;
    python)
      scripts/check-python-package.sh
      continue
      ;;
    *) fail "unknown check $check; choose from deb, install, fetch, python" ;;
  esac
  env -u ARENA_TOKEN -u PYTHONPATH XDG_CONFIG_HOME="$scratch/config" \
    bwrap --dev-bind / / --tmpfs "$(pwd -P)" --chdir "$scratch" ./check-packages.sh --inside "$check"
done
