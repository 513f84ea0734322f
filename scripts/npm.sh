#!/bin/sh
# Packs dist/pagereel-VERSION.tgz: the Playwright fixture, with the binary for this machine.
# Usage: scripts/npm.sh BINARY [FOLDER]
set -eu
binary=$(realpath "$1")
mkdir -p "${2:-dist}"
out=$(realpath "${2:-dist}")
cd "$(dirname "$0")/.."

package=$(mktemp -d)
trap 'rm -rf "$package"' EXIT
cp npm/* LICENSE "$package/"
cp docs/playwright.md "$package/README.md"
mkdir "$package/bin"
cp "$binary" "$package/bin/pagereel"

cd "$package"
npm pkg set "version=$(bin/pagereel --version | sed 's/.* //')" "os[0]=$(node -p process.platform)" "cpu[0]=$(node -p process.arch)"
echo "$out/$(npm pack --silent --pack-destination "$out")"
