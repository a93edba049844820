#!/usr/bin/env bash
# Installs the command in both documented ways, and uses each install outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect WHAT ACTUAL EXPECTED
expect() {
  [ "$2" = "$3" ] && return
  echo "$1: expected '$3', got '$2'" >&2
  exit 1
}

# check NAME SOURCE...
check() {
  local root="$scratch/$1"
  # A debug build in the usual folder reuses the libraries that the tests compiled.
  cargo install --quiet --locked --debug --target-dir "$checkout/target" --root "$root" "${@:2}"
  expect "programs installed by $1" "$(ls "$root/bin")" headroom
  (
    cd "$scratch"
    PATH="$root/bin:$PATH"
    width=$(headroom calc drill nodes=1 cores=4 --json | node -p 'JSON.parse(fs.readFileSync(0)).figures.width_per_node.value')
    expect "width of four cores from $1" "$width" 3
    eval "$(headroom completions bash)"
    COMP_WORDS=(headroom cal) COMP_CWORD=1
    _headroom headroom cal headroom
    expect "completion from $1" "${COMPREPLY[*]}" calc
  )
  echo "cargo install --$1: ok"
}

cd "$checkout"
check path --path .

# The working tree as a repository of its own, so that changes not yet committed are tested too.
snapshot() { git --git-dir "$scratch/headroom.git" --work-tree . "$@"; }
git init --quiet --bare "$scratch/headroom.git"
snapshot add --all
snapshot -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet --message snapshot
check git --git "file://$scratch/headroom.git"
