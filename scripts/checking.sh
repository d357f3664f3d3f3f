# shellcheck shell=bash
# Sourced by the checks of Compose and Kubernetes.

fail() {
  echo "$(basename "$0" .sh): $*" >&2
  exit 1
}

# Reads to the end, so that the writer does not fail.
has() { grep --fixed-strings -- "$1" >/dev/null; }

# Repeats a command until it succeeds. After three minutes it fails with the message $1.
eventually() {
  local deadline=$((SECONDS + 180))
  until "${@:2}" &>/dev/null; do
    ((SECONDS < deadline)) || fail "$1"
    sleep 1
  done
}

# Ends the calling shell's background jobs.
end_jobs() {
  jobs -pr | xargs -r kill 2>/dev/null || true
  wait
}
