#!/bin/sh
# Runs the pinned golangci-lint, installing it under .tools on first use.
set -eu

version=2.12.2
prefix=$(cd "$(dirname "$0")/.." && pwd)/.tools/golangci-lint-$version

if [ ! -x "$prefix/bin/golangci-lint" ]; then
	# conda-forge's build saves a compile of several minutes.
	(command -v micromamba >/dev/null && set -x && micromamba create -y -q -p "$prefix" -c conda-forge "golangci-lint=$version") ||
		(set -x && GOBIN="$prefix/bin" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version")
fi
exec "$prefix/bin/golangci-lint" "$@"
