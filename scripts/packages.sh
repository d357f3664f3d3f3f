# shellcheck shell=bash
# Sourced by the other scripts.

# Installs those of the given Debian packages that are missing.
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. Needed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs the site's linters and the browser's driver, unless they are as the lock file says.
install_node_packages() {
  # Some builds of Node.js bring their own npm, and conflict with Debian's.
  command -v npm >/dev/null || install_missing npm
  if [[ ! tests/web/node_modules/.package-lock.json -nt tests/web/package-lock.json ]]; then
    npm --prefix tests/web ci --ignore-scripts --no-audit --no-fund
  fi
}
