#!/usr/bin/env bash
# Starts `./x serve` with an empty cargo cache and a compiler that fails. It must download its own
# crates, reach the compiler, and then end with the compiler's reason instead of serving nothing.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$scratch/cargo"
# Where the registry is, if this machine has a mirror.
[ ! -f "${CARGO_HOME:-$HOME/.cargo}/config.toml" ] || cp "${CARGO_HOME:-$HOME/.cargo}/config.toml" "$scratch/cargo"
cat >"$scratch/failing" <<'WRAPPER'
#!/bin/sh
case "$*" in *--emit=*) echo "the compiler was reached" >&2 && exit 1 ;; esac
exec "$@"
WRAPPER
chmod +x "$scratch/failing"

status=0
CARGO_HOME="$scratch/cargo" CARGO_TARGET_DIR="$scratch/target" CARGO_BUILD_BUILD_DIR="$scratch/target" \
  RUSTC_WRAPPER="$scratch/failing" timeout 600 ./x serve >"$scratch/log" 2>&1 || status=$?
if [ "$status" != 1 ] || ! grep -q "the compiler was reached" "$scratch/log" || grep -q "Headroom is at" "$scratch/log"; then
  cat "$scratch/log" >&2
  echo "a failed first build ended with status $status, or without its reason" >&2
  exit 1
fi
echo "a first build fetches its crates, and ends when it fails: ok"
