// Package probe holds every script that runs in a page.
package probe

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed mainworld reel walker
var files embed.FS

// The sources of the scripts.
var (
	Reel      = load("reel/*.js", "reel/api.js")
	Walker    = load("walker/*.js", "walker/walker.js")
	Shims     = load("mainworld/shims.js", "")
	Sockets   = load("mainworld/sockets.js", "")
	Handshake = load("mainworld/handshake.js", "")
	Login     = load("mainworld/login.js", "")
)

// load joins the files that match pattern. The entry starts the script, so it comes last.
func load(pattern, entry string) string {
	names, _ := fs.Glob(files, pattern)
	var source, last strings.Builder
	for _, name := range names {
		text, _ := files.ReadFile(name)
		if name == entry {
			last.Write(text)
		} else {
			source.Write(text)
		}
	}
	return source.String() + last.String()
}
