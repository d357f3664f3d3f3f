#!/usr/bin/env bash
# Installs the manual, and fails if one of its links leads to no file. Usage: manual_links.sh BUILD
set -euo pipefail
prefix=$(mktemp -d)
trap 'rm -r "$prefix"' EXIT
cmake --install "$1" --component manual --prefix "$prefix" >/dev/null
cd "$prefix/share/doc/botarena"
grep -rEo --include='*.md' '\]\([-./a-zA-Z0-9_]+[)#]' . | while IFS=: read -r page link; do
  ls -d "$(dirname "$page")/${link:2:-1}" >/dev/null
done
