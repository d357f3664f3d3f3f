#!/bin/sh
# Runs in the containers of docker-compose.yml. It makes the choices that depend on .env, since
# podman-compose cannot express them in the file.
# Usage: arena-compose server|worker|health
set -eu

# Each is /dev/null unless .env names a file.
single_config=/etc/botarena/arena.toml
authority=/etc/botarena/tls-ca.pem

fail() {
  echo "arena-compose: $*" >&2
  exit 2
}

# Makes `arena` in this container use TLS, as `arena login` would.
remember_tls() {
  folder=$HOME/.config/botarena/v1/tls
  mkdir -p "$folder"
  cat "$authority" >"$folder/$ARENA_TLS_NAME-7420.pem"
}

case ${1:-} in
  server)
    config=/arena/arena.toml
    [ -c "$single_config" ] || config=$single_config
    if [ "$ARENA_TLS_NAME" != none ]; then
      remember_tls
    elif grep -Eqs '^[[:space:]]*(\[[[:space:]]*tls[[:space:]]*\]|tls[[:space:]]*[.=])' "$config"; then
      fail "the config has [tls], so the workers need a name that its certificate covers." \
        "Set ARENA_TLS_NAME in .env."
    fi
    # podman-compose does not wait for the database's health check.
    timeout 60 bash -c 'until : </dev/tcp/db/5432; do sleep 0.5; done' 2>/dev/null || true
    set -- --config "$config" --db postgresql://arena@db/arena --workers 0 \
      --listen 0.0.0.0:7420 --http 0.0.0.0:7421
    [ "$ARENA_TLS_NAME" != none ] || set -- "$@" --plaintext
    exec arena-server "$@"
    ;;
  worker)
    set -- --server plain://server:7420
    [ "$ARENA_TLS_NAME" = none ] || set -- --server "tls://$ARENA_TLS_NAME:7420"
    [ "$ARENA_TLS_NAME" = none ] || [ -c "$authority" ] || set -- "$@" --ca "$authority"
    exec arena-server worker "$@" --workers 1 --health-file /var/lib/botarena/connected
    ;;
  health)
    scheme=https
    [ "$ARENA_TLS_NAME" != none ] || scheme=http
    # The certificate does not name loopback, and nothing secret is sent.
    exec curl --fail --silent --show-error --insecure --noproxy '*' "$scheme://127.0.0.1:7421/healthz"
    ;;
  *) fail "usage: arena-compose server|worker|health" ;;
esac
