#!/usr/bin/env bash
# Builds Bot Arena, starts a server with a database of its own, plays a few bots,
# shows a match live and prints the leaderboards. It leaves nothing running.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/build.sh
PATH=$PWD/build/bin:$PATH

folder=$(mktemp -d)
finish() {
  jobs -pr | xargs -r kill 2>/dev/null || true
  wait
  rm -rf "$folder"
}
trap finish EXIT
export XDG_CONFIG_HOME=$folder
unset ARENA_TOKEN

step() { printf '\n== %s\n' "$1"; }
run() {
  echo "\$ $*"
  "$@"
}

step "Starting a server"
touch "$folder/server.log"
arena-server --config scripts/demo.toml --listen 127.0.0.1:0 --db "$folder/arena.db" \
  2>"$folder/server.log" &
server=$!
until ARENA_SERVER=$(grep -oP 'listening on \K.*' "$folder/server.log"); do
  kill -0 "$server" 2>/dev/null || { cat "$folder/server.log" >&2 && exit 1; }
  sleep 0.1
done
export ARENA_SERVER
run arena ladders

step "The reference solver plays the optimum, and weaker bots do not"
run arena play frogger --name optimal --matches 10
for bot in cautious random; do
  run arena play frogger --name "$bot" --bot "builtin:$bot" --matches 10 | sed -n 1,3p
  echo ...
done

step "A match, live"
arena play sprint --name live --matches 0 &>/dev/null &
player=$!
run arena watch --ladder sprint --matches 1
kill "$player"
wait "$player"

step "A weaker run beside the optimal one, and where it lost score"
match=$(arena play sprint --name cautious --bot builtin:cautious | cut -d ' ' -f 1)
run arena replay "$match" --frame 40 | cat

step "Three bots meet in Mean Max"
players=()
for bot in solver steady greedy; do
  arena play meanmax --name "$bot" --bot "builtin:$bot" --matches 10 &>"$folder/$bot.txt" &
  players+=($!)
done
wait "${players[@]}"
head -n 3 "$folder/solver.txt"

step "The leaderboards"
run arena leaderboard meanmax
echo
run arena leaderboard frogger
printf '\nNext: start build/bin/arena-server, and see docs/bots.md to write a bot.\n'
