# shellcheck shell=bash
# Finds or installs the tools that ./x needs. Apart from system packages, they go in one cache folder.

tools="${HEADROOM_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/headroom}"
export PATH="$tools/conda/bin:$tools/cargo/bin:$tools/npm/node_modules/.bin:$PATH"

has() { command -v "$1" >/dev/null; }

fail() {
  echo "x: $1" >&2
  exit 1
}

conda_install() {
  local verb=create
  [ -d "$tools/conda/conda-meta" ] && verb=install
  micromamba "$verb" --yes --quiet --prefix "$tools/conda" --override-channels --channel conda-forge "$@"
  hash -r
}

# need_package PROGRAM PACKAGE: from Debian's packages, where this user may install them.
need_package() {
  has "$1" && return
  has apt-get || fail "install $2, then run this again"
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$2" >/dev/null
}

# need_program PROGRAM CONDA_PACKAGE COMMAND...: from conda-forge, or else by running COMMAND.
need_program() {
  has "$1" && return
  if has micromamba; then conda_install "$2"; else "${@:3}"; fi
}

has_wasm_target() {
  has rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ]
}

need_rust() {
  if has_wasm_target; then
    return
  elif has micromamba; then
    conda_install rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
  elif has rustup; then
    rustup target add wasm32-unknown-unknown
  else
    fail "install rustup (https://rustup.rs) or micromamba, then run this again"
  fi
}

need_node() { need_program npm nodejs fail "install Node.js 20 or later, then run this again"; }

install_binaryen() {
  need_node
  npm install --silent --prefix "$tools/npm" binaryen@121
}

need_site_tools() {
  need_rust
  need_program trunk trunk cargo install trunk --version 0.21.14 --locked --root "$tools/cargo"
  need_program wasm-opt binaryen install_binaryen

  # The program must be the very version of the library.
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  if ! has wasm-bindgen || [ "$(wasm-bindgen --version)" != "wasm-bindgen $version" ]; then
    cargo install wasm-bindgen-cli --version "$version" --locked --bin wasm-bindgen --debug --root "$tools/cargo"
    hash -r
  fi
}

need_browser() {
  need_node
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --silent
  [ -n "${CHROMIUM:-}" ] || need_package chromium chromium
}

need_check_tools() {
  need_browser
  need_program shellcheck shellcheck need_package shellcheck shellcheck
}
