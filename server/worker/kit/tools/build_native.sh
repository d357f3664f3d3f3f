#!/bin/sh
# Builds an upload in C or C++ that is more than one file: as its CMakeLists.txt or Makefile
# says, or else from all its sources, or else from those that its main file needs.
# Usage: build_native.sh PROGRAM COMPILER LIBRARIES MAIN... -- SOURCE...
program=$1 compiler=$2 libraries=$3
shift 3
main=$1
[ "$2" = -- ] || main=
while [ "$1" != -- ]; do shift; done
shift

# Keeps the programs that grep picks, unless it picks none.
narrow() {
  grep "$@" /tmp/programs >/tmp/picked && mv /tmp/picked /tmp/programs
}

# Runs the project's own build, and takes the program that it made.
build_project() {
  echo "arena: building it with: $1"
  mkdir -p /tmp/cmake
  find . -type f -exec touch -d 2000-01-01 {} +
  # A target that runs the bot would print without end.
  { CFLAGS=-O2 CXXFLAGS=-O2 sh -c "$1" 2>&1 && touch /tmp/built; } | head -c 1000000
  [ -e /tmp/built ] || return
  rm /tmp/built
  find . /tmp/cmake -type f -perm -u+x -newermt 2000-01-02 ! -path '*/CMakeFiles/*' \
    ! -name '*.so' ! -name '*.so.*' >/tmp/programs
  name=${main##*/}
  narrow -iv '/[^/]*\(test\|bench\)[^/]*$'
  narrow -F "/${name%.*}"
  narrow -i '/\(main\|bot\|mybot\|player\)[^/]*$'
  if [ "$(wc -l </tmp/programs)" != 1 ]; then
    echo "arena: that made no program, or several: $(tr '\n' ' ' </tmp/programs)"
    return 1
  fi
  made=$(cat /tmp/programs)
  [ "$made" = "$program" ] || cp "$made" "$program"
}

# The linker takes from an archive only what is needed, and prefers its earlier members.
# shellcheck disable=SC2086 # The compiler and the libraries are several words.
build_needed() {
  find . -type f \( -name '*.h' -o -name '*.hpp' \) ! -path '*/.*' -printf '-iquote "%h"\n' |
    sort -u >/tmp/folders
  mkdir /tmp/objects
  count=0
  for source; do
    [ "$source" != "$main" ] || continue
    name=${source##*/}
    order=2
    [ -z "$(find . -name "${name%.*}.h*")" ] || order=1
    object=/tmp/objects/$order-$((count += 1))-$name.o
    if ! $compiler @/tmp/folders -c -o "$object" "$source" $libraries 2>/tmp/errors; then
      echo "arena: $source is left out, as it does not compile alone"
      cat /tmp/errors >>/tmp/left-out
    elif nm "$object" | grep -q ' T main$'; then
      rm "$object"
    fi
  done
  find /tmp/objects -type f -print0 | sort -z | xargs -0 ar qcs /tmp/others.a
  $compiler @/tmp/folders -o "$program" "$main" /tmp/others.a -Wl,-t,-t $libraries >/tmp/linked || {
    cat /tmp/left-out 2>/dev/null
    return 1
  }
  echo "arena: its sources do not build together, so it is built from $main and what that needs"
  sed -n 's|^(/tmp/others.a)[0-9]*-[0-9]*-\(.*\)\.o$|arena:   \1|p' /tmp/linked
}

# The kit has the SDK, but not its CMake package.
if [ -f CMakeLists.txt ] && ! grep -q BotArena CMakeLists.txt; then
  build_project 'cmake -B /tmp/cmake -DCMAKE_BUILD_TYPE=Release && cmake --build /tmp/cmake' && exit
  echo "arena: so its sources are compiled without CMake"
elif [ -f Makefile ] || [ -f makefile ] || [ -f GNUmakefile ]; then
  build_project 'make -B' && exit
  echo "arena: so its sources are compiled without make"
fi
# shellcheck disable=SC2086
$compiler -o "$program" "$@" $libraries 2>/tmp/together
status=$?
if [ $status != 0 ] && [ -n "$main" ]; then
  build_needed "$@"
else
  cat /tmp/together
  exit $status
fi
