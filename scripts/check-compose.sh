#!/usr/bin/env bash
# Runs docker-compose.yml as an organiser would, in a scratch copy of the checkout.
# Usage: [ARENA_IMAGE=IMAGE] scripts/check-compose.sh [docker|podman-socket|podman-compose]
# By default it takes the first engine that is there. It builds the image, unless one is named.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/checking.sh

project=botarena-check
# Another loopback address, so that an arena on this host is not in the way.
address=127.0.74.20
tls_name=check.botarena.test

find_engine() {
  if docker compose version &>/dev/null && docker info &>/dev/null &&
    ! docker version | grep -i podman >/dev/null; then
    echo docker
  elif command -v podman >/dev/null && command -v docker-compose >/dev/null; then
    echo podman-socket
  elif command -v podman-compose >/dev/null; then
    echo podman-compose
  else
    fail "it needs Docker with Compose, or Podman with docker-compose or podman-compose"
  fi
}

compose() { "${compose_command[@]}" --project-name "$project" "$@"; }

# The ids of the project's containers, or of those of the service $1.
containers() {
  "$cli" ps --all --quiet --filter "label=com.docker.compose.project=$project" |
    while read -r id; do
      service=$("$cli" inspect --format '{{index .Config.Labels "com.docker.compose.service"}}' "$id")
      [[ $service != "${1:-$service}" ]] || echo "$id"
    done
}

inside() { "$cli" exec --env "ARENA_TOKEN=${token:-}" "$(containers "$1" | sed -n 1p)" "${@:2}"; }
arena() { inside server timeout 300 arena "$@"; }

are_healthy() {
  # shellcheck disable=SC2046 # One word for each container.
  [[ $("$cli" inspect --format '{{.State.Health.Status}}' $(containers) | grep -cx healthy) == 4 ]]
}

# Without systemd, Podman runs no health check by itself.
run_health_checks() {
  while sleep 2; do
    for id in $(podman ps --quiet --filter "label=com.docker.compose.project=$project"); do
      podman healthcheck run "$id" || true
    done
  done &>/dev/null
}

# Starts the arena, with these further lines in .env.
up() {
  printf '%s\n' "${settings[@]}" "$@" >.env
  compose up --detach "$build" >>compose.log 2>&1 || fail "up has failed"
  build=--no-build
  eventually "the four containers do not become healthy" are_healthy
}

down() {
  compose down >>compose.log 2>&1 || fail "down has failed"
  [[ -z $(containers) ]] || fail "down leaves containers behind"
}

finish() {
  local status=$? id
  set +e
  if ((status != 0)); then
    tail -n 20 compose.log
    for id in $(containers); do "$cli" logs --tail 20 "$id"; done
  fi >&2
  compose down --volumes &>/dev/null
  # podman-compose leaves these.
  "$cli" network rm "$project"_{default,data,work} &>/dev/null
  "$cli" volume rm "$project"_{data,scratch} &>/dev/null
  end_jobs
  rm -rf "$scratch"
}

is_ranked() { arena leaderboard "$1" --json | has "\"bot\":\"$2\""; }

# Uploads the file or folder $3 to the ladder $1 as $2.
enter() {
  arena submit "$1" --name "$2" --no-wait "$3" >/dev/null
  eventually "$2 is not ranked on $1" is_ranked "$1" "$2"
}

reaches_database() { inside "$1" timeout 3 bash -c ": </dev/tcp/$2/5432" 2>/dev/null; }

check_defaults() {
  up
  curl -fsS --noproxy '*' "http://$address:7421/" | has /site/main.js || fail "the site is not published"
  "$cli" run --rm --network host "$image" arena ladders --server "$address:7420" | has meanmax ||
    fail "the gRPC port does not list the default ladders"
  compose exec -T server arena admin token team-blue >>compose.log 2>&1
  arena admin accounts | has team-blue || fail "exec makes no account"
  token=$(arena admin token team-blue)
  arena new python leapfrog hopper >/dev/null
  enter leapfrog hopper hopper
  echo "With only its secrets, it publishes both ports and ranks an upload."

  local database
  database=$("$cli" inspect --format '{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}' "$(containers db)")
  reaches_database server "$database" || fail "the server does not reach the database at $database"
  ! reaches_database worker "$database" || fail "a worker reaches the database"
  echo "The server reaches the database, and a worker does not."

  mkdir folder
  inside server arena new game python cycles >/dev/null
  inside server tar -c cycles | tar -x --no-same-owner -C folder
  down
}

check_folder() {
  cat >folder/arena.toml <<END
[[ladder]]
name = "leapfrog"
[[ladder]]
name = "cycles"
game = "./cycles"
END
  chmod -R a+rX folder
  up ARENA_FOLDER=./folder
  local started=$SECONDS
  is_ranked leapfrog hopper || fail "the results do not outlast down and up"
  enter cycles rider /arena/cycles/starters/python/bot.py
  echo "It keeps its results through down and up, and ranks an upload to an own game."

  # Like many editors, sed replaces the file.
  sed -i '$a [[ladder]]\nname = "added"\ngame = "maze"' folder/arena.toml
  arena admin reload >/dev/null
  arena ladders | has added || fail "a reload does not see the edited config"
  echo "A reload sees the edited config."

  # A server that was killed is missed when its lease of 10 s has ended.
  while ((SECONDS < started + 15)); do sleep 1; done
  "$cli" logs "$(containers server)" &>server.log
  has 'listening on' <server.log || fail "the server's log cannot be read"
  ! grep 'another server is gone' server.log || fail "down did not stop the server cleanly"
  echo "After down and up, it misses no server."
  down
}

check_tls() {
  openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=arena \
    -addext "subjectAltName=DNS:$tls_name" -keyout folder/key.pem -out folder/cert.pem 2>/dev/null
  printf '[tls]\ncertificate = "cert.pem"\nkey = "key.pem"\n' >>folder/arena.toml
  chmod -R a+rX folder
  up ARENA_FOLDER=./folder "ARENA_TLS_NAME=$tls_name" ARENA_TLS_CA=./folder/cert.pem
  curl -fsS --noproxy '*' --cacert folder/cert.pem --resolve "$tls_name:7421:$address" \
    "https://$tls_name:7421/healthz" | has ok || fail "the site has no TLS"
  token=$(arena admin token team-red 2>>compose.log)
  enter cycles secure /arena/cycles/starters/python/bot.py
  echo "With [tls] it is healthy, and its workers rank an upload."
  down
}

check_single_file() {
  printf '[[ladder]]\nname = "single"\ngame = "maze"\n' >single.toml
  chmod a+r single.toml
  up ARENA_CONFIG=./single.toml
  arena ladders | has single || fail "ARENA_CONFIG is not read"
  echo "It reads the file that ARENA_CONFIG names."
}

engine=${1:-$(find_engine)}
case $engine in
  docker) cli=docker compose_command=(docker compose) ;;
  podman-socket) cli=podman compose_command=(docker-compose) ;;
  podman-compose) cli=podman compose_command=(podman-compose) ;;
  *) fail "unknown engine $engine; choose from docker, podman-socket, podman-compose" ;;
esac
# The Compose file fixes this name, so the check would remove that container.
! "$cli" container inspect botarena-server &>/dev/null ||
  fail "an arena has the container botarena-server; take it down first"

image=${ARENA_IMAGE:-localhost/$project}
build=--build
[[ -z ${ARENA_IMAGE:-} ]] || build=--no-build
# The caller's own settings would override .env.
unset "${!ARENA_@}" "${!COMPOSE_@}"
settings=("ARENA_IMAGE=$image" "ARENA_BIND=$address" ARENA_WORKERS=2)
for name in DB_PASSWORD ADMIN_TOKEN WORKER_TOKEN; do settings+=("ARENA_$name=$(openssl rand -hex 20)"); done

scratch=$(mktemp -d)
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents --target-directory "$scratch"
cd "$scratch"
chmod -R a+rX ./*
trap finish EXIT
if [[ $engine == podman-socket ]]; then
  # Podman has no BuildKit.
  export DOCKER_HOST=unix://$scratch/.podman.sock DOCKER_BUILDKIT=0
  settings+=(ARENA_UNMASK=unmask=ALL)
  podman system service --time 0 "$DOCKER_HOST" &>/dev/null &
  eventually "Podman opens no socket" test -S .podman.sock
fi
if [[ $cli == podman && ! -d /run/systemd/system ]]; then
  run_health_checks &
fi

check_defaults
check_folder
check_tls
check_single_file
echo "The Compose file works under $engine."
