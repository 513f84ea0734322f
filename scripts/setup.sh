#!/bin/sh
# Usage: setup.sh NEED...
# Installs what is missing with apt, printing each command. Where there is no
# apt, it says how to get it.
#
#   browser  a Chromium to record with
#   fonts    Latin, Arabic, CJK and emoji fonts, without which text is measured wrongly
#   display  a full browser and a virtual screen, for the tests that open a window
#   node     Node.js and npm, for the JavaScript linters
set -eu

have() {
	for program; do
		if command -v "$program" >/dev/null 2>&1; then return 0; fi
	done
	return 1
}

have_full_browser() {
	have chromium chromium-browser google-chrome google-chrome-stable microsoft-edge ||
		[ -d "/Applications/Google Chrome.app" ] || [ -d "/Applications/Chromium.app" ] ||
		[ -d "/Applications/Microsoft Edge.app" ]
}

is_linux() { [ "$(uname)" = Linux ]; }

is_ubuntu() { grep -Eqs '^ID(_LIKE)?=.*ubuntu' /etc/os-release; }

has_font_for() { have fc-list && [ -n "$(fc-list ":charset=$1" family)" ]; }

as_root() {
	if [ "$(id -u)" != 0 ]; then
		have sudo || { echo "There is no sudo here. As root, run: $*" >&2; exit 1; }
		set -- sudo "$@"
	fi
	echo "+ $*"
	"$@"
}

packages=
advice=
want() {
	packages="$packages $1"
	advice="$advice
  - $2"
}

# Ubuntu has no headless shell; its chromium-browser package installs the snap.
if is_ubuntu; then
	headless=chromium-browser full=chromium-browser
else
	headless=chromium-headless-shell full=chromium
fi
get_browser="Chrome, Chromium or Edge (https://www.google.com/chrome/); set PAGEREEL_BROWSER if it is not on PATH"

for need; do
	case $need in
	browser)
		[ -n "${PAGEREEL_BROWSER:-}" ] || have chromium-headless-shell chrome-headless-shell || have_full_browser ||
			want "$headless" "$get_browser"
		;;
	fonts)
		is_linux || continue
		if ! have apt-get; then
			has_font_for 4e2d || echo "note: found no CJK font; install the Noto fonts to measure such pages"
			continue
		fi
		have fc-list || want fontconfig fontconfig
		{ have fc-list && [ -n "$(fc-list 'Liberation Sans')" ]; } || want fonts-liberation "the Liberation fonts"
		{ have fc-list && [ -n "$(fc-list 'Noto Sans Arabic')" ]; } || want fonts-noto-core "the Noto fonts"
		has_font_for 4e2d || want fonts-wqy-microhei "a CJK font"
		has_font_for 1f980 || want fonts-noto-color-emoji "an emoji font"
		;;
	display)
		have_full_browser || want "$full" "$get_browser"
		! is_linux || { have Xvfb && have xauth; } || want "xvfb xauth" "Xvfb and xauth"
		;;
	node)
		have npm || want "nodejs npm" "Node.js 18 or later, with npm"
		;;
	*)
		echo "setup.sh: unknown need '$need'" >&2
		exit 2
		;;
	esac
done

[ -n "$packages" ] || exit 0
if ! have apt-get; then
	echo "Install these, then run make again:$advice" >&2
	exit 1
fi
echo "Installing what is missing:$packages"
as_root apt-get update -qq
# shellcheck disable=SC2086 # one word a package
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages

case $packages in
*chromium-browser*)
	chromium-browser --version >/dev/null 2>&1 || {
		echo "Ubuntu's Chromium is a snap, and snaps do not run here. Install $get_browser." >&2
		exit 1
	}
	;;
esac
