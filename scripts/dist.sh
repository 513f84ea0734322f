#!/bin/sh
# Builds dist/pagereel-VERSION-OS-ARCH.tar.gz for this machine, and its checksum.
# DuckDB is linked through cgo, so each platform's archive is built on that platform.
set -eu
cd "$(dirname "$0")/.."

go=${GO:-go}
name=pagereel-$(git describe --tags --always --dirty 2>/dev/null || echo dev)-$($go env GOOS)-$($go env GOARCH)

rm -rf "dist/$name"
mkdir -p "dist/$name"
$go build -trimpath -ldflags '-s -w' -o "dist/$name/" ./cmd/pagereel
cp -R README.md LICENSE docs skills "dist/$name/"

cd dist
tar -czf "$name.tar.gz" "$name"
rm -r "$name"
{ sha256sum "$name.tar.gz" 2>/dev/null || shasum -a 256 "$name.tar.gz"; } >"$name.tar.gz.sha256"
echo "dist/$name.tar.gz"
