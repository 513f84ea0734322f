package safety

import (
	"crypto/sha256"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Message is the method of a Request that is a WebSocket message.
const Message = "WS"

// Request is something that a page is about to send.
type Request struct {
	Method, URL string
	// Type is the resource type in lower case, such as document, fetch or ping.
	Type string
	// Headers has its names in lower case.
	Headers map[string]string
	Body    string
}

// Writes reports whether a request may change something on the server.
func (r Request) Writes() bool {
	switch {
	case r.isSafeMethod():
		return r.override() != "" || r.mutates()
	case r.KeepsAlive():
		return false
	}
	return !r.onlyQueries()
}

func (r Request) isSafeMethod() bool {
	return slices.Contains([]string{"GET", "HEAD", "OPTIONS", "QUERY", "PROPFIND"}, r.Method)
}

// KeepsAlive reports whether a message is one with which the common socket libraries only hold a connection open.
func (r Request) KeepsAlive() bool { return r.Method == Message && keepAlive.MatchString(r.Body) }

var keepAlive = regexp.MustCompile(`(?i)^\s*([235]|[23]probe|"?(ping|pong|heartbeat|keep-?alive)"?|\{"type":6\}\x1e|\[null,"\d+","phoenix","heartbeat",\{\}\]|` +
	`\{\s*"(type|event|op|action|method|command)"\s*:\s*"(ping|pong|heartbeat|keep-?alive)"(\s*,\s*"\w+"\s*:\s*("[\w:.+-]*"|[\d.]+|\{\}))*\s*\})?\s*$`)

// override returns the unsafe method that a request asks to be taken for, or "".
func (r Request) override() string {
	claims := []string{r.Headers["x-http-method-override"], r.Headers["x-http-method"], r.Headers["x-method-override"]}
	for _, p := range r.parameters() {
		if strings.EqualFold(p.name, "_method") {
			claims = append(claims, p.value)
		}
	}
	for _, claim := range claims {
		if claimed := (Request{Method: strings.ToUpper(strings.TrimSpace(claim))}); claimed.Method != "" && !claimed.isSafeMethod() {
			return claimed.Method
		}
	}
	return ""
}

// Destroys reports whether a request says, by its method, its address or its operation, that it destroys something.
func (r Request) Destroys() bool {
	u, err := url.Parse(r.URL)
	switch {
	case err != nil:
		return false
	case r.Writes():
		return r.Method == "DELETE" || r.override() == "DELETE" || max(OfText(u.Path), r.orderedHarm()) > Harmless
	case !r.isSafeMethod() || !slices.Contains([]string{"document", "xhr", "fetch"}, r.Type) || isFile(u.Path):
		return false
	}
	// Some servers act on a GET too.
	return max(OfText(lastSegments(u.Path)...), r.orderedHarm()) == Grave
}

// orderedHarm rates the operations that a request names beside its path.
func (r Request) orderedHarm() Harm {
	worst := OfText(r.mutations()...)
	for _, p := range r.parameters() {
		switch {
		case isVerbParameter(p.name):
			worst = max(worst, OfText(p.value))
		case OfText(p.name) == Grave && !slices.Contains([]string{"", "0", "false", "off", "no"}, strings.ToLower(p.value)):
			// As with a row's ticked DELETE box. A doubtful word is no order here: forms have fields such as disable_alerts.
			return Grave
		}
	}
	return worst
}

func isFile(address string) bool {
	return slices.Contains([]string{".svg", ".png", ".js", ".mjs", ".css", ".md", ".txt", ".wasm"}, strings.ToLower(path.Ext(address)))
}

var reportWords = anyWord(`collect|track|tracking|analytics|telemetry|metrics|beacon|rum|envelope|page ?views?|vitals`)

// Reports reports whether a write looks like telemetry, whose answer makes no difference to the page.
// It decides how a held write is answered and judged, never whether it is held.
func (r Request) Reports() bool {
	u, err := url.Parse(r.URL)
	return r.Type == "ping" || r.Type == "cspviolationreport" ||
		(err == nil && r.Type != "document" && r.Method == "POST" && reportWords.MatchString(PlainWords(u.Hostname()+" "+u.Path)))
}

var timestamps = regexp.MustCompile(`\d{9,}(\.\d+)?|\d{4}-\d\d-\d\dT[\d:.]+`)

// signature is equal for requests that differ in nothing but the time.
func (r Request) signature() [32]byte {
	return sha256.Sum256([]byte(timestamps.ReplaceAllString(r.Method+" "+r.URL+" "+r.Body, "")))
}
