# Runs before each app's script, in an empty folder for its data.
# $1 is a free port on 127.0.0.1, and $2 the folder that keeps the installed program.
set -euo pipefail
PORT=$1 PREFIX=$2 ORIGIN=http://127.0.0.1:$1
PATH=$PREFIX/bin:$PATH

# from_conda_forge PROGRAM PACKAGE=VERSION installs the package, unless that was done before.
from_conda_forge() { [ -x "$PREFIX/bin/$1" ] || micromamba create -q -y -p "$PREFIX" -c conda-forge "$2"; }

request() { curl -sf --noproxy '*' "$@" >/dev/null; }

# serve PATH COMMAND... starts the server, and returns once it answers at PATH.
serve() {
	"${@:2}" &
	SERVER=$!
	trap 'kill $SERVER 2>/dev/null; wait' EXIT
	trap exit TERM INT
	until request "$ORIGIN$1"; do
		kill -0 $SERVER
		sleep 0.2
	done
}

ready() {
	echo READY
	wait $SERVER
}
