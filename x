#!/usr/bin/env bash
# The project's commands. Each installs what it lacks; see scripts/install.sh.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/install.sh
. scripts/install.sh

target=${CARGO_TARGET_DIR:-target}

usage() {
  cat <<'USAGE'
./x serve [PORT]       build the site and serve it on localhost
./x build              leave the site in dist/ and the command line in target/release/headroom
./x quick              leave an unoptimised site in dist/, in seconds once it has been built before
./x package            pack the site, with precompressed files, as target/headroom-site.tar.gz
./x test               run lints, type checks and every test, browser tests included
./x engines [NAME]     compare with the real engines (needs Java 17 and Maven)
./x field [NAME]       run real workloads under the advice, on Drill and Ignite (needs the same)
./x bench [PEER_DIR]   measure speed, beside another calculator's built site if one is given
USAGE
}

# compile_wasm PROFILE
compile_wasm() {
  # The splitter follows relocations.
  # Data follows the stack, and below 1 MiB each of its addresses takes a byte less.
  local flags="-C link-arg=--emit-relocs -C link-arg=-zstack-size=786432" options=(--profile "$1")
  if [ "$1" = wasm ]; then
    # A standard library that is built for size, and whose panics only trap, saves a page 22 KB.
    # These options are unstable, which is why scripts/install.sh pins Rust.
    export RUSTC_BOOTSTRAP=1
    flags+=" -Zunstable-options -Cpanic=immediate-abort -Zlocation-detail=none -Zfmt-debug=none"
    options+=("-Zbuild-std=std,panic_abort" -Zbuild-std-features=optimize_for_size)
  fi
  RUSTFLAGS=$flags cargo build --locked --target wasm32-unknown-unknown --no-default-features --features web "${options[@]}"
}

# build_site PROFILE
build_site() {
  need_site_tools
  cargo fetch --locked --quiet
  compile_wasm "$1" &
  local wasm=$! status=0
  cargo build --locked --profile site --no-default-features --features site --bin site || status=$?
  wait "$wasm" || status=$?
  [ "$status" = 0 ] || fail "the site could not be compiled; the reason is above"
  "$target/site/site" "$target/wasm32-unknown-unknown/$1"
}

build() {
  build_site wasm
  cargo build --release --locked
}

package() {
  need_program brotli brotli need_package brotli brotli
  scripts/package.sh
}

lint() {
  cargo fmt --check
  cargo clippy --locked --all-targets --features site -- -D warnings
  cargo clippy --locked --target wasm32-unknown-unknown --no-default-features --features web -- -D warnings
  npx eslint .
  npx tsc
  shellcheck -x x .ci/run scripts/*.sh tests/*.sh
  actionlint .github/workflows/*.yml
}

run_tests() {
  # First, so that nothing which the checks install or download can stand in for what it lacks.
  build
  need_check_tools
  need_hosts
  lint
  cargo test --locked --features site
  tests/first-build.sh
  tests/install.sh
  package
  npx playwright test
  node bench/budget.js
}

# run_on_engine NAME FILTER...: the tests that start the real engine.
run_on_engine() {
  need_rust
  export HEADROOM_SEED="${HEADROOM_SEED:-$(date +%s)}"
  cargo test --locked --test "$1" -- "${@:2}" --ignored --nocapture --test-threads 1
}

case "${1:-}" in
  serve)
    build_site wasm
    echo "Headroom is at http://127.0.0.1:${2:-8080}/"
    exec esbuild --servedir=dist --serve="127.0.0.1:${2:-8080}" --watch=forever --log-level=error
    ;;
  build) build ;;
  quick) build_site quick ;;
  package)
    build_site wasm
    package
    ;;
  test) run_tests ;;
  engines)
    for probe in tests/engines/${2:-*}/probe; do
      run_on_engine "$(basename "$(dirname "$probe")")" --skip field::
    done
    ;;
  field)
    for engine in ${2:-drill ignite}; do
      run_on_engine "$engine" field::
    done
    ;;
  bench)
    build
    need_browser
    node bench/main.js "${@:2}"
    ;;
  *)
    usage >&2
    exit 2
    ;;
esac
