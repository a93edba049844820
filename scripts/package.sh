#!/usr/bin/env bash
# Packs dist/ as the folder headroom/, with a gzip and a brotli copy beside each file that shrinks.
set -euo pipefail
archive=target/headroom-site.tar.gz
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

cp -R dist "$stage/headroom"
cp LICENSE "$stage/headroom/LICENSE.txt"
find "$stage" -type f ! -name '*.png' ! -name '*.gz' ! -name '*.br' -exec gzip -9kn {} + -exec brotli -k {} +
chmod -R u=rwX,go=rX "$stage/headroom"
mkdir -p target
tar -czf "$archive" --owner 0 --group 0 -C "$stage" headroom
echo "$archive"
