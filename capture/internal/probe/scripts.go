// Package probe holds every script that runs in a page, and the typed calls into them.
//
// The folders reel and walker are the two probes, which run in an isolated world.
// The scripts in mainworld run among the page's own.
package probe

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/session"
)

// The names that the scripts and the browser share.
const (
	// WorldName is that of the probes' isolated world.
	WorldName = "pagereel"
	// ReportBinding takes the reports of shims.js, and SocketBinding the questions of sockets.js.
	ReportBinding = "pagereelReport"
	SocketBinding = "pagereelSocket"
)

//go:embed mainworld reel walker
var files embed.FS

// load joins the files that match a pattern. The entry starts the script, so it comes last.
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

func loadMainWorld(name string) string { return load("mainworld/"+name, "") }

// scoped keeps a script's top-level names to itself.
func scoped(source string) string { return "(() => {\n" + source + "\n})();\n" }

// IsolatedScript is the reel probe, what it puts into the page, and then the further scripts.
// It runs only in the top document. The state may be nil and the CSS empty.
func IsolatedScript(state *session.State, css string, further []string) string {
	source := markupTables() + scoped(load("reel/*.js", "reel/api.js"))
	if state != nil {
		source += scoped(call("reel.restoreStorage", state.Origins, state.SessionStorage).Plain())
	}
	if css != "" {
		source += scoped(call("reel.adoptStyles", css).Plain())
	}
	for _, script := range further {
		source += scoped(script)
	}
	return "if (window === top) {\n" + source + "}"
}

// WalkerScript is the walker's probe, a further script of IsolatedScript. It masks the text of the redact selectors.
func WalkerScript(redact []string) string {
	source := load("walker/*.js", "walker/walker.js")
	if len(redact) > 0 {
		selector, _ := json.Marshal(":is(" + strings.Join(redact, ",") + ")")
		source += "walker.redaction.selector = " + string(selector) + ";"
	}
	return source
}

// ShimScript reports calls such as print() to ReportBinding.
func ShimScript() string { return loadMainWorld("shims.js") }

// SocketScript asks SocketBinding about each WebSocket message. It runs in workers too.
func SocketScript() string { return loadMainWorld("sockets.js") }

// SocketRuling is the expression that answers a question of SocketScript.
func SocketRuling(id int, allowed bool) string {
	return fmt.Sprintf(`globalThis[Symbol.for("pagereel.socket")](%d, %t)`, id, allowed)
}

// HandshakeScript prompts with on before a socket to the host is opened, and with off after it.
func HandshakeScript(host, on, off string) string {
	return scoped(loadMainWorld("handshake.js") + call("sendHeadersOnHandshake", host, on, off).Plain())
}
