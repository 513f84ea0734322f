package capture_test

import (
	"bytes"
	"encoding/json"
	"image/jpeg"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/testing/needs"
	"github.com/pagereel/pagereel/replay"
)

func launch(t *testing.T) *capture.Browser {
	t.Helper()
	needs.Browser(t)
	browser, err := capture.Launch()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(browser.Close)
	return browser
}

// site serves each path's text, as HTML unless the path has another extension.
func site(t *testing.T, pages map[string]string) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, found := pages[r.URL.Path]
		if !found {
			http.NotFound(w, r)
			return
		}
		kind := map[string]string{".css": "text/css", ".js": "text/javascript", ".json": "application/json", ".zip": "application/zip", "": "text/html"}
		w.Header().Set("Content-Type", kind[filepath.Ext(r.URL.Path)])
		if target, redirects := strings.CutPrefix(text, "redirect "); redirects {
			http.Redirect(w, r, target, http.StatusFound)
			return
		}
		_, _ = io.WriteString(w, text)
	}))
	t.Cleanup(server.Close)
	return server
}

func record(t *testing.T, browser *capture.Browser, url string, options capture.Options) *replay.Capture {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "capture")
	options.Isolate = true
	if _, err := browser.Record(t.Context(), url, dir, options); err != nil {
		t.Fatal(err)
	}
	recorded, err := replay.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return recorded
}

func byID(s *replay.Snapshot, id string) replay.Node {
	for n := range s.Elements() {
		if n.Attr("id") == id || n.Attr("name") == id {
			return n
		}
	}
	return replay.Node{}
}

func TestEveryKindOfEvidence(t *testing.T) {
	page, err := os.ReadFile("testdata/evidence.html")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{"/foreign.css": "\n\n#cut { color: rgb(0, 9, 0) }"}
	server := site(t, pages)
	pages["/"] = strings.Replace(string(page), "OTHER_ORIGIN", strings.Replace(server.URL, "127.0.0.1", "localhost", 1), 1)
	c := record(t, launch(t), server.URL, capture.Options{Steps: []capture.Step{{Click: "#go"}}, Styles: []string{"tab-size"}})
	if m := c.Manifest; m.NotMeasured != "" || len(m.Notes) > 0 || len(m.Evidence) != 11 || !m.DarkDesign {
		t.Fatalf("manifest: %+v", m)
	}
	visit := c.Visits()[0]
	first := visit.Snapshots[0]
	find := func(reason string, of string) *replay.Snapshot {
		i := slices.IndexFunc(visit.Snapshots, func(s *replay.Snapshot) bool {
			return s.Reason == reason && (of == "" || byID(s, of).Is(reason) || byID(s, of).Is("focus-visible"))
		})
		if i < 0 {
			t.Fatalf("no %s snapshot", reason)
		}
		return visit.Snapshots[i]
	}
	hovered, end := find(replay.ReasonHover, "go"), find(replay.ReasonEnd, "")
	cascade, err := first.Cascade()
	if err != nil {
		t.Fatal(err)
	}
	matched := func(selector string, line int32, vars ...string) bool {
		return slices.ContainsFunc(cascade.Matches, func(m replay.RuleMatch) bool {
			return cascade.Rules[m.Rule].Selector == selector && cascade.Rules[m.Rule].Line == line && slices.Equal(m.VarValues, vars)
		})
	}
	happened := func(kind, text string) bool {
		return slices.ContainsFunc(c.Events(), func(e replay.Event) bool { return e.Type == kind && strings.Contains(e.Name+e.Text+e.URL, text) })
	}
	topAt := func(n replay.Node) replay.Node { return first.Node(n.Hits()[0].Stack[0]) }
	shot, _ := end.Screenshot()
	framed := byID(first, "framed").Rect()
	for fact, holds := range map[string]bool{
		"a lone surrogate":          slices.Equal(byID(first, "cut").Child("#text").Runes(), []rune{'a', 'b', 0xD83D}),
		"a pseudo-element's text":   byID(first, "go").Child("::after").Text() == "!",
		"a listener":                slices.Equal(byID(first, "go").Listeners(), []string{"click"}),
		"live states":               byID(first, "matches").Is("checked") && byID(first, "parentNode").Is("invalid"),
		"an open shadow tree":       byID(first, "inner").Host() == byID(first, "card") && !byID(first, "slotted").Host().Exists(),
		"a closed shadow tree":      byID(first, "hidden").Host() == byID(first, "safe") && byID(first, "hidden").InClosedShadow(),
		"a frame's coordinates":     framed.X == 405 && framed.Y == 305,
		"hits inside a frame":       topAt(byID(first, "framed")) == byID(first, "framed"),
		"hits inside a shadow tree": slices.Contains(byID(first, "slotted").Hits()[0].Stack, byID(first, "inner").ID()),
		"an extra property":         byID(first, "go").Style("tab-size") == "8",
		"the style at rest":         byID(first, "go").Style("color") == "rgb(1, 2, 3)" && byID(end, "go").Style("color") == "rgb(1, 2, 3)",
		"the style on hover":        byID(hovered, "go").Child("#text").Style("color") == "rgb(200, 0, 0)",
		"a fixed box follows":       end.ScrollY == 2200 && byID(end, "bar").Child("#text").ViewportRect() == byID(first, "bar").Child("#text").ViewportRect(),
		"a rule and its variable":   matched("#go", 8, "rgb(1, 2, 3)"),
		"another origin's rule":     matched("#cut", 3),
		"a broken image":            first.Images()[0].State == "broken" && slices.ContainsFunc(c.Resources(), func(r replay.Resource) bool { return r.Status == 404 }),
		"a running animation":       len(first.Animations()) == 1 && first.Animations()[0].Node == byID(first, "spin").ID(),
		"calls and their effects":   happened("storage", "draft") && happened("call", "print") && happened("dialog", "Saved") && happened("history", "?saved"),
		"a timer in skipped time":   happened("exception", "late") && !happened("exception", "replaced"),
		"the click's receiver":      c.Actions()[1].Receiver == byID(first, "go").ID(),
		"an unchanged re-read":      end.Next().Read == replay.ReadUnchanged && end.Next().PageMS-end.PageMS >= 1000,
		"a picture of the end":      shot != nil,
		"the keyboard focus":        find(replay.ReasonFocus, "").Focused != replay.None,
	} {
		if !holds {
			t.Errorf("not recorded: %s", fact)
		}
	}
}

func TestPartialReadsFollowWhatMoves(t *testing.T) {
	server := site(t, map[string]string{"/": `<!doctype html><style>body { margin: 0 } p { margin: 0 } #grow { display: block; height: 40px } #grow:hover { height: 90px }</style>
		<div id="shell"><template shadowrootmode="open"><div style="position: fixed; right: 0; top: 5px"><slot></slot></div></template><p id="slotted">Slotted</p></div>
		<button id="grow">Grow</button><p id="pushed">Pushed</p>
		<div id="panel" style="height: 400px; overflow: auto"><p id="first">First</p><div style="height: 1000px"></div></div>
		<header style="position: sticky; top: 0"><p id="stuck">Stuck</p></header><div style="height: 3000px"></div><p id="last">Last</p>`})
	c := record(t, launch(t), server.URL, capture.Options{})
	seen := map[string]bool{}
	for _, s := range c.Visits()[0].Snapshots {
		top := func(id string) float32 { return float32(byID(s, id).ViewportRect().Y) }
		if top("slotted") != 5 {
			t.Errorf("snapshot %d: the fixed text is at %v", s.ID, top("slotted"))
		}
		if s.Read != replay.ReadPartial {
			continue
		}
		seen["a hover pushes a sibling"] = seen["a hover pushes a sibling"] || (s.Reason == replay.ReasonHover && top("pushed") == 90)
		seen["a panel scrolls"] = seen["a panel scrolls"] || top("first") < top("panel")-300
		seen["a header sticks"] = seen["a header sticks"] || (s.ScrollY > 2000 && top("stuck") == 0 && len(byID(s, "last").Hits()) > 0)
	}
	for fact, holds := range seen {
		if !holds {
			t.Errorf("no partial read shows that %s", fact)
		}
	}
	if len(seen) == 0 {
		t.Error("no read was partial")
	}
}

func TestWhatIsNoPageIsNotMeasured(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	server := site(t, map[string]string{
		"/a.json": "{}", "/a.zip": "PK", "/loop": "redirect /loop", "/away": "redirect " + closed.URL, "/page": "<p>Hello",
		"/moves": "<script>location = '/missing'</script>", "/challenge": "<title>Just a moment...</title><p>Checking your browser",
	})
	browser := launch(t)
	for url, want := range map[string]string{
		closed.URL: "nothing is listening", server.URL + "/missing": "HTTP 404", server.URL + "/moves": "HTTP 404",
		server.URL + "/a.json": "application/json, not an HTML page", server.URL + "/a.zip": "a download",
		server.URL + "/loop": "redirects in a loop", server.URL + "/away": "--isolate blocks", server.URL + "/challenge": "bot challenge",
	} {
		if m := record(t, browser, url, capture.Options{}).Manifest; !strings.Contains(m.NotMeasured, want) || m.Evidence[replay.Nodes] != replay.Absent {
			t.Errorf("%s: got %q with nodes %s, want %q", url, m.NotMeasured, m.Evidence[replay.Nodes], want)
		}
	}
	m := record(t, browser, server.URL+"/page", capture.Options{Steps: []capture.Step{{Click: "p:"}}}).Manifest
	if !strings.Contains(m.NotMeasured, "step 1 (click p:)") {
		t.Errorf("a bad selector gave %q", m.NotMeasured)
	}
}

func TestIsolationHoldsForEveryKindOfRequest(t *testing.T) {
	var reached atomic.Int32
	outside := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer outside.Close()
	server := site(t, map[string]string{
		"/hop":       "redirect " + outside.URL,
		"/worker.js": "fetch('" + outside.URL + "').finally(() => postMessage(1))",
		"/": strings.ReplaceAll(`<p>Hello</p><img src="OUT/i.png"><img src="/hop"><iframe src="OUT"></iframe><script>
			const tried = [
				fetch("OUT"), fetch("OUT".replace("127.0.0.1", "localhost")),
				new Promise((done) => { new Worker("/worker.js").onmessage = done; }),
				new Promise((done) => { new WebSocket("OUT".replace("http", "ws")).onclose = done; }),
			];
			navigator.sendBeacon("OUT");
			open("OUT");
			Promise.allSettled(tried).then(() => document.body.id = "tried");
		</script>`, "OUT", outside.URL),
	})
	c := record(t, launch(t), server.URL, capture.Options{WaitFor: "#tried"})
	blocked := 0
	for _, r := range c.Resources() {
		if own := strings.HasPrefix(r.URL, server.URL) || strings.HasPrefix(r.URL, "data:"); own == (r.Tool == replay.ToolBlocked) {
			t.Errorf("%s is marked %q", r.URL, r.Tool)
		} else if !own {
			blocked++
		}
	}
	if reached.Load() != 0 || blocked < 6 || c.Manifest.NotMeasured != "" {
		t.Errorf("%d requests got out, %d were marked; %s", reached.Load(), blocked, c.Manifest.NotMeasured)
	}
}

func TestSignInAndHeadersReachOnlyTheTarget(t *testing.T) {
	var leaked atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.Host, "localhost") {
			leaked.Store(r.Header.Get("X-Team") != "")
		} else if r.Header.Get("X-Team") == "blue" && r.Header.Get("Cookie") == "who=ada" {
			_, _ = io.WriteString(w, `<html><p>In</p><img src="http://localhost:`+strings.Split(r.Host, ":")[1]+`/"><script>document.title = localStorage.a + sessionStorage.b</script>`)
		}
	}))
	defer server.Close()
	var state capture.StorageState
	mustUnmarshal(t, &state, `{"cookies": [{"name": "who", "value": "ada", "domain": "127.0.0.1", "path": "/"}],
		"origins": [{"origin": "`+server.URL+`", "localStorage": [{"name": "a", "value": "1"}]}],
		"sessionStorage": [{"origin": "`+server.URL+`", "items": [{"name": "b", "value": "2"}]}]}`)
	c := record(t, launch(t), server.URL, capture.Options{Headers: map[string]string{"X-Team": "blue"}, StorageState: &state})
	if c.Manifest.NotMeasured != "" || c.Snapshot(0).Title != "12" || leaked.Load() {
		t.Errorf("not measured %q, header leaked %v", c.Manifest.NotMeasured, leaked.Load())
	}
}

func TestRedactMasksTextAndPixels(t *testing.T) {
	server := site(t, map[string]string{"/": `<body style="margin: 0"><p id="card" style="margin: 0; width: 200px; height: 50px; background: yellow" title="Ada">No. <b>4111 1111</b></p><p>Public`})
	s := record(t, launch(t), server.URL, capture.Options{Redact: []string{"#card"}}).Snapshot(0)
	if card := byID(s, "card"); card.TextContent() != "••• •••• ••••" || card.Attr("title") != "•••" || !strings.Contains(s.Body().TextContent(), "Public") {
		t.Errorf("the text is %q", s.Body().TextContent())
	}
	shot, _ := s.Screenshot()
	picture, err := jpeg.Decode(bytes.NewReader(shot.Image))
	if err != nil {
		t.Fatal(err)
	}
	inside, _, _, _ := picture.At(150, 30).RGBA()
	outside, _, _, _ := picture.At(400, 30).RGBA()
	if inside > 0x1000 || outside < 0xf000 {
		t.Errorf("red is %x inside the mask and %x outside", inside, outside)
	}
}

func mustUnmarshal(t *testing.T, into any, text string) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		t.Fatal(err)
	}
}

func TestThrottledPageIsMeasured(t *testing.T) {
	m := record(t, launch(t), site(t, map[string]string{"/": "<p>Hello"}).URL, capture.Options{CPUThrottle: 4}).Manifest
	if m.NotMeasured != "" || len(m.Notes) > 0 || !m.Options.RealTime {
		t.Errorf("not measured %q, notes %v, options %+v", m.NotMeasured, m.Notes, m.Options)
	}
}
