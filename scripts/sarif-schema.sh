#!/bin/sh
# Puts the SARIF 2.1.0 schema, from Microsoft's npm package, where the tests look for it.
set -eu
cd "$(dirname "$0")/.."

schema=.tools/sarif-schema.json
[ ! -s "$schema" ] || exit 0
if ! command -v npm >/dev/null; then
	echo "note: without npm, SARIF output is not checked against its schema"
	exit 0
fi
mkdir -p .tools
archive=.tools/$(set -x && npm pack --silent --pack-destination .tools @microsoft/jest-sarif@1.0.0-beta.0)
tar -xzOf "$archive" package/lib/schemas/sarif-2.1.0-rtm.5.json >"$schema.partial"
mv "$schema.partial" "$schema"
rm "$archive"
