# shellcheck shell=bash
# Finds or installs the tools that ./x needs. Apart from system packages, they go in one cache folder.

tools="${HEADROOM_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/headroom}"
export PATH="$tools/conda/bin:$tools/npm/node_modules/.bin:$tools/bin:$PATH"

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

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# need_apt WANTED
need_apt() {
  has apt-get || fail "install $1, then run this again"
  as_root apt-get update -qq
}

# need_package PROGRAM PACKAGE: from Debian's packages, where this user may install them.
need_package() {
  has "$1" && return
  need_apt "$2"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$2" >/dev/null
}

# need_program PROGRAM CONDA_PACKAGE COMMAND...: from conda-forge, or else by running COMMAND.
need_program() {
  has "$1" && return
  if has micromamba; then conda_install "$2"; else "${@:3}"; fi
}

has_version() { has "$1" && "$1" --version 2>/dev/null | grep -qwF "$2"; }

has_rust() {
  has_version rustc "$1" &&
    [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] &&
    [ -d "$(rustc --print sysroot)/lib/rustlib/src/rust/library" ]
}

need_rust() {
  local version=1.96.0
  if has_rust $version; then
    return
  elif has micromamba; then
    conda_install rust=$version rust-std-wasm32-unknown-unknown=$version rust-src=$version
  elif has rustup; then
    export RUSTUP_TOOLCHAIN=$version
    has_rust $version ||
      rustup toolchain install $version --no-self-update --target wasm32-unknown-unknown --component rust-src,clippy,rustfmt
  else
    fail "install rustup (https://rustup.rs) or micromamba, then run this again"
  fi
}

need_node() { need_program npm nodejs fail "install Node.js 20 or later, then run this again"; }

# need_pinned PROGRAM PACKAGE VERSION NPM_VERSION: that very version, since the build reads its output.
need_pinned() {
  has_version "$1" "$3" && return
  if has micromamba; then
    conda_install "$2=$3"
  else
    need_node
    npm install --silent --save-exact --prefix "$tools/npm" "$2@$4"
    hash -r
  fi
  has_version "$1" "$3" || fail "$1 $3 is needed, but $(command -v "$1") is another version"
}

# wasm-bindgen and the splitter are libraries of the program `site`, so Cargo.lock pins them.
need_site_tools() {
  need_rust
  need_pinned wasm-opt binaryen 121 121.0.0
  need_pinned esbuild esbuild 0.28.0 0.28.0
}

need_browser() {
  need_node
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --silent
  [ -n "${CHROMIUM:-}" ] || need_package chromium chromium
}

install_actionlint() {
  has go || fail "install actionlint, then run this again"
  GOBIN="$tools/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
}

need_check_tools() {
  need_browser
  need_program shellcheck shellcheck need_package shellcheck shellcheck
  need_program actionlint actionlint install_actionlint
}

# Unpacked, not installed: installing it would start a server that the whole network can reach.
need_nginx() {
  export NGINX_ROOT="${NGINX_ROOT:-$tools/nginx}"
  [ -x "$NGINX_ROOT/usr/sbin/nginx" ] && return
  need_apt "nginx with its brotli module in Debian's layout under NGINX_ROOT"
  mkdir -p "$NGINX_ROOT"
  (cd "$NGINX_ROOT" && apt-get download -qq nginx nginx-common libnginx-mod-http-brotli-static)
  for package in "$NGINX_ROOT"/*.deb; do dpkg-deb --extract "$package" "$NGINX_ROOT"; done
}

# need_python_tool NAME: in an environment of its own, from tests/browser/NAME-requirements.txt.
need_python_tool() {
  local pins="tests/browser/$1-requirements.txt" home="$tools/$1"
  cmp -s "$pins" "$home/pins" && return
  python3 -c 'import ensurepip' 2>/dev/null || need_package python3-venv python3-venv
  python3 -m venv --clear "$home"
  "$home/bin/pip" install --quiet --disable-pip-version-check --requirement "$pins"
  cp "$pins" "$home/pins"
}

# The real software that the browser tests host the site on, and their other browsers.
need_hosts() {
  need_nginx
  need_python_tool mkdocs
  need_python_tool sphinx
  export MKDOCS="$tools/mkdocs/bin/mkdocs" SPHINX="$tools/sphinx/bin/sphinx-build"
  [ -n "${FIREFOX:-}" ] || need_package firefox-esr firefox-esr
  need_package WebKitWebDriver webkit2gtk-driver
  need_package Xvfb xvfb
}
