#!/bin/sh
# Builds as Cargo.toml says, or else from the main file, with the installed crates that it names.
# Usage: build_rust.sh PROGRAM MAIN
program=$1 main=$2
crates=/usr/share/cargo/registry

# Builds the package in the folder $1, and takes the program that starts in the main file.
build_with_cargo() {
  mkdir -p /tmp/.cargo /tmp/no-crates
  [ -d $crates ] || crates=/tmp/no-crates
  printf '[source.crates-io]\nreplace-with = "host"\n[source.host]\ndirectory = "%s"\n' $crates \
    >/tmp/.cargo/config.toml
  # Its versions and checksums are those of crates.io.
  find . -name Cargo.lock -delete
  (cd "$1" && CARGO_PROFILE_RELEASE_STRIP=debuginfo \
    cargo build --quiet --release --offline --bins --target-dir /tmp/target) || return
  list=$(grep -lF "${main#.}" /tmp/target/release/*.d | grep -v '/lib[^/]*$' | head -n 1)
  cp "${list%.d}" "$program"
}

package=$main
while [ "$package" != . ] && [ ! -f "$package/Cargo.toml" ]; do package=${package%/*}; done
if [ -f "$package/Cargo.toml" ] && command -v cargo >/dev/null; then
  echo "arena: building it with: cargo build --release --offline"
  build_with_cargo "$package" && exit
  echo "arena: so $main is compiled without Cargo.toml"
fi

edition=$(sed -n 's/^edition *= *"\(201[58]\)".*/\1/p' "$package/Cargo.toml" 2>/dev/null)
edition=${edition:-2021}
rustc --edition "$edition" -O -C strip=debuginfo --crate-name bot -o "$program" "$main" \
  2>/tmp/alone && exit
# The compiler quotes the crates that it misses.
grep -E '^error\[E04(32|33|63)\]' /tmp/alone | grep -o '.[a-z_0-9]*[`:]' | tr -d '`: ' | sort -u |
  while read -r name; do
    find $crates -maxdepth 1 -name "$name-[0-9]*" -printf "$name = \"*\"\n" -quit 2>/dev/null
  done >/tmp/wanted
if [ ! -s /tmp/wanted ] || ! command -v cargo >/dev/null; then
  cat /tmp/alone
  exit 1
fi
mkdir /tmp/package
cat - /tmp/wanted >/tmp/package/Cargo.toml <<END
[package]
name = "bot"
version = "0.0.0"
edition = "$edition"
[[bin]]
name = "bot"
path = '''/bot${main#.}'''
[dependencies]
END
build_with_cargo /tmp/package
