#!/usr/bin/env bash
# Builds Bot Arena, starts a server with a database of its own, plays a few bots,
# shows a match live and prints the leaderboards. Then it keeps matches running for
# its site: until Ctrl-C or, without a terminal, for a minute. It leaves nothing running.
# Usage: scripts/demo.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/.."
if [[ -t 0 ]]; then stay=${1:-}; else stay=${1:-60}; fi
[[ $stay =~ ^[0-9]{0,9}$ ]] || { echo "Usage: scripts/demo.sh [SECONDS]" >&2 && exit 2; }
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
arena new game python "$folder/cycles" >/dev/null
cp scripts/demo.toml "$folder"
arena-server --config "$folder/demo.toml" --listen 127.0.0.1:0 --http 127.0.0.1:0 \
  --db "$folder/arena.db" 2>"$folder/server.log" &
server=$!
until ARENA_SERVER=$(grep -oP 'listening on \K.*' "$folder/server.log"); do
  kill -0 "$server" 2>/dev/null || { cat "$folder/server.log" >&2 && exit 1; }
  sleep 0.1
done
export ARENA_SERVER
site=$(grep -oP 'serving \K.*' "$folder/server.log")
own_site=$(grep -oP 'open \Khttp.*' "$folder/server.log")
echo "Its site is at $own_site"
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

step "A game of one's own, whose referee is a page of Python"
rider="python3 $folder/cycles/starters/python/bot.py"
arena play cycles --name rider --bot "$rider" --matches 0 &>/dev/null &
player=$!
run arena watch --ladder cycles --matches 1
kill "$player"
wait "$player"

step "The leaderboards"
run arena leaderboard meanmax
echo
run arena leaderboard frogger

# Plays a match of each LADDER:BOT in turn, for ever.
take_turns() {
  trap 'jobs -pr | xargs -r kill; wait; exit' TERM
  for (( ; ; )); do
    for entry in "$@"; do
      bot=builtin:${entry#*:}
      [[ $entry != cycles:* ]] || bot=$rider
      arena play "${entry%:*}" --name "${entry#*:}" --bot "$bot" &
      wait $! || exit
      sleep 1 &
      wait $!
    done
  done
}

step "Matches go on"
arena play meanmax --name stroller --bot 'python3 scripts/demo_bot.py' --matches 0 &>/dev/null &
take_turns {leapfrog,maze,micromouse,cluclu}:{solver,random} sprint:{cautious,solver} \
  cycles:rider &>/dev/null &
cat <<END
Watch, play or enter a bot:  $own_site
For a projector:             ${site}ladders/meanmax/projector

Next: start build/bin/arena-server, and see docs/bots.md to write a bot.
The demo ends ${stay:+in $stay s, or }at Ctrl-C.
END
trap 'exit 0' INT TERM
sleep "${stay:-infinity}" &
wait $!
