#!/bin/sh
# Compiles a file, and what it imports, into the package .compiled. As on CodinGame, only an error
# of syntax fails it. Usage: build_typescript.sh MAIN
tsc --outDir .compiled --rootDir . --target es2021 --module commonjs --moduleResolution node \
  --allowJs --esModuleInterop --resolveJsonModule --skipLibCheck --pretty false "$1" >/tmp/said
compiled=${1%.*}.js
if grep 'error TS1[0-9][0-9][0-9]:' /tmp/said || [ ! -f ".compiled/$compiled" ]; then
  [ -f ".compiled/$compiled" ] || cat /tmp/said
  exit 1
fi
node -p 'JSON.stringify({ type: "commonjs", main: process.argv[1] })' "$compiled" \
  >.compiled/package.json
