#!/bin/sh
# Builds from all sources but the tests. If they do not compile together, it leaves out the other
# programs, then all outside the main file's folder, and last all but the main file.
# Usage: build_narrowing.sh COMPILER MAIN... -- SOURCE...
compiler=$1 main=$2
shift
while [ "$1" != -- ]; do shift; done
shift

# Compiles the main file and the files that are listed on standard input, unless that was tried.
# shellcheck disable=SC2086 # The compiler is several words.
try() {
  { cat && echo "$main"; } | sort -u >/tmp/picked
  ! cmp -s /tmp/picked /tmp/tried || return
  cp /tmp/picked /tmp/tried
  xargs -d '\n' $compiler </tmp/picked >/tmp/said 2>&1 || return
  cat /tmp/said
}

printf '%s\n' "$@" |
  grep -Ev '/(obj|bin|[Tt]ests?|[^/]*\.Tests?)/|Tests?\.[a-z]+$|/AssemblyInfo\.cs$' >/tmp/all
try </tmp/all && exit
xargs -r -d '\n' grep -LE '(static .* Main|fun main) *\(' </tmp/all >/tmp/parts
mv /tmp/said /tmp/together
if try </tmp/parts || grep -F "${main%/*}/" /tmp/parts | try || try </dev/null; then
  echo "arena: its sources do not build together, so it is built from $(tr '\n' ' ' </tmp/picked)"
else
  cat /tmp/together
  exit 1
fi
