#!/bin/sh
# Builds the main file's package or, if that fails, the main file without the other programs.
# Usage: build_go.sh PROGRAM MAIN
program=$PWD/$1 main=${2##*/}
export CGO_ENABLED=0 GOPROXY=off GOTOOLCHAIN=local GOWORK=off
cd "${2%/*}" || exit
module=$(go env GOMOD)
if [ ! -f "$module" ]; then
  (cd /bot && go mod init bot 2>/dev/null)
elif ! go list -m >/dev/null 2>&1; then
  echo "arena: go.mod is for a later Go, so it is read as if for $(go env GOVERSION)"
  sed -i -e '/^toolchain /d' -e "s/^go .*/go $(go env GOVERSION | grep -o '1\.[0-9]*')/" "$module"
fi
go build -o "$program" . 2>/tmp/together && exit
grep -L '^func main(' -- *.go | grep -v '_test\.go$' >/tmp/parts
if xargs -d '\n' go build -o "$program" "$main" </tmp/parts 2>/dev/null ||
  go build -o "$program" "$main" 2>/dev/null; then
  echo "arena: its package does not build as a whole, so it is built from $main"
else
  cat /tmp/together
  exit 1
fi
