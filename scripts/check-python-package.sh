#!/usr/bin/env bash
# Checks, without a network, that pip installs the Python package from a wheel and from a git URL,
# and that a starter then plays outside the checkout. It needs build/bin/arena.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_missing git python3-grpcio python3-pip python3-protobuf python3-setuptools python3-venv \
  python3-wheel
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH

# A repository of the files as they are now, committed or not.
mkdir "$scratch/source"
git ls-files -z --cached --others --exclude-standard sdk/python |
  xargs -0 cp --parents --target-directory "$scratch/source"
cd "$scratch"
git -C source init --quiet
git -C source add .
git -C source -c user.name=check -c user.email=check@localhost commit --quiet --no-gpg-sign -m Source

# The dependencies and the build tools are Debian's.
offline=(--quiet --no-index --no-build-isolation --no-cache-dir --disable-pip-version-check)

# Installs the requirement $2 into a new environment called $1, and uses it.
check() {
  local python=$scratch/$1/bin/python
  /usr/bin/python3 -m venv --system-site-packages --without-pip "$1"
  "$python" -m pip install "${offline[@]}" --ignore-installed --no-deps "$2"
  # This time pip checks that the dependencies are met.
  "$python" -m pip install "${offline[@]}" botarena
  diff --recursive --exclude __pycache__ source/sdk/python/botarena "$1"/lib/*/site-packages/botarena
  "$python" -c 'from botarena import Client'
  "$root/build/bin/arena" match leapfrog --seed 1 --clock off --json \
    --bot "'$python' '$root/sdk/templates/python/leapfrog/bot.py'" | grep -q '"outcome": *"finished"'
  echo "pip installs botarena from $2, and a starter plays with it."
}

check from-git "git+file://$scratch/source#subdirectory=sdk/python"
/usr/bin/python3 -m pip wheel "${offline[@]}" --no-deps --wheel-dir wheels ./source/sdk/python
# The name says that it is pure Python, for every system.
check from-wheel wheels/botarena-*-py3-none-any.whl
