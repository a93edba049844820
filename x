#!/usr/bin/env bash
# The project's commands. Each installs what it lacks; see scripts/install.sh.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/install.sh
. scripts/install.sh

usage() {
  cat <<'USAGE'
./x serve [PORT]       build the site and serve it on localhost
./x build              leave the site in dist/ and the command line in target/release/headroom
./x package            pack the site, with precompressed files, as target/headroom-site.tar.gz
./x test               run lints, type checks and every test, browser tests included
./x engines [NAME]     compare with the real engines (needs Java 17 and Maven)
./x bench [PEER_DIR]   measure speed, beside another calculator's built site if one is given
USAGE
}

build_site() {
  need_site_tools
  trunk build --release
}

build() {
  build_site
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
  need_site_tools
  need_check_tools
  need_hosts
  lint
  cargo test --locked --features site
  tests/install.sh
  build
  node bench/budget.js
  package
  npx playwright test
}

case "${1:-}" in
  serve)
    need_site_tools
    exec trunk serve --release --port "${2:-8080}"
    ;;
  build) build ;;
  package)
    build_site
    package
    ;;
  test) run_tests ;;
  engines)
    need_rust
    export HEADROOM_SEED="${HEADROOM_SEED:-$(date +%s)}"
    for probe in tests/engines/${2:-*}/probe; do
      cargo test --locked --test "$(basename "$(dirname "$probe")")" -- --ignored --nocapture --test-threads 1
    done
    ;;
  bench)
    need_browser
    build
    node bench/main.js "${@:2}"
    ;;
  *)
    usage >&2
    exit 2
    ;;
esac
