#!/usr/bin/env bash
# Checks the formatting, and runs the linters on all code.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_missing clang-format-14 clang-tidy-19 default-jdk-headless flake8 git libgoogle-gson-java \
  mypy python3-numpy rustfmt shellcheck
files() { git ls-files -z --cached --others --exclude-standard "$@"; }

files '*.c' '*.cc' '*.h' '*.java' | xargs -0 clang-format-14 --dry-run --Werror
files '*.sh' .ci/run | xargs -0 shellcheck --external-sources
files '*.py' | xargs -0 /usr/bin/python3 -m flake8
/usr/bin/python3 -m mypy
# The starters are all called bot.py, so mypy takes them one at a time.
files 'sdk/templates/*.py' 'server/worker/kit/*.py' | xargs -0 -n 1 /usr/bin/python3 -m mypy
javac=(javac '-Xlint:all,-path,-auxiliaryclass' -Werror -cp /usr/share/java/gson.jar -d build/lint-classes)
files '*.java' ':!sdk/templates' | xargs -0 "${javac[@]}"
files 'sdk/templates/*/Bot.java' | xargs -0 -n 1 -P "$(nproc)" "${javac[@]}" sdk/templates/java/Arena.java
# shellcheck disable=SC2016 # The inner shell expands it.
files '*.rs' | xargs -0 -n 1 sh -c 'rustfmt --edition 2021 --config use_small_heuristics=Max <"$0" | diff - "$0"'
install_node_packages
npm --prefix tests/web run --silent lint
scripts/build.sh all
# What the compiler is given, which is mostly whole folders, without the generated code.
sed -n "s|^ *\"file\": \"$PWD/\(.*\)\".*|\1|p" build/compile_commands.json | sort -u |
  awk '!/^build\// || (/\/Unity\// && !/^build\/proto\//)' |
  xargs -d '\n' -n 1 -P "$(nproc)" scripts/tidy.sh
echo "The formatter and the linters found nothing."
