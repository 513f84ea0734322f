package capture_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/capture"
)

const guardHead = `<!doctype html><title>App</title><link rel=icon href="data:,"><h1>App</h1><p id=o>Ready</p>
<script>const post = (path, method = "POST", body) => fetch(path, {method, body}).then(() => o.textContent = path, () => { throw Error("failed") })</script>`

// everyChannel has one button for each way in which a page can write.
var everyChannel = map[string]string{
	"/": guardHead + `<script>
	const socket = new WebSocket("ws://" + location.host + "/ws"), worker = new Worker("/worker.js"), shared = new SharedWorker("/shared.js");
	navigator.serviceWorker.register("/service.js");
	post("/unprompted");
	const xhr = (path, async) => { const x = new XMLHttpRequest(); x.open("PUT", path, async); x.send("x") };
	</script>
	<button onclick="post('/w/fetch')">Fetch</button>
	<button onclick="setTimeout(post, 400, '/w/late', 'PATCH')">Late</button>
	<button onclick="xhr('/w/xhr', true)">Request</button>
	<button onclick="xhr('/w/sync', false)">Blocking</button>
	<button onclick="navigator.sendBeacon('/w/beacon', 'x')">Beacon</button>
	<button onclick="socket.send('typed')">Socket</button>
	<button onclick="worker.postMessage('fetch')">Worker</button>
	<button onclick="worker.postMessage('socket')">Worker socket</button>
	<button onclick="shared.port.postMessage(1)">Shared</button>
	<button onclick="navigator.serviceWorker.ready.then(r => r.active.postMessage(1))">Service</button>
	<form method=post action=/w/form><button>Form</button></form>
	<form method=post action=/w/window target=_blank><button>Window</button></form>
	<button onclick="window.open('/popup')">Popup</button>
	<button onclick="onpagehide = () => fetch('/w/parting', {method: 'POST', keepalive: true}); o.textContent = 'Armed'">Parting</button>
	<iframe src=/frame></iframe>
	<button>Dead</button>`,
	"/frame":     `<button onclick="fetch('/w/frame', {method: 'POST'})">Frame</button>`,
	"/popup":     `<script>fetch("/w/popup", {method: "POST"})</script>`,
	"/shared.js": `onconnect = (e) => e.ports[0].onmessage = () => fetch("/w/shared", {method: "POST"})`,
	"/worker.js": `const socket = new WebSocket("ws://" + location.host + "/ws");
		onmessage = (e) => e.data == "fetch" ? fetch("/w/worker", {method: "POST"}) : socket.send("worked")`,
	"/service.js": `onmessage = (e) => e.waitUntil(fetch("/w/service", {method: "POST"}));
		onfetch = (e) => { if (e.request.url.endsWith("/w/xhr")) e.respondWith(fetch(e.request)) }`,
}

func TestADefaultWalkWritesThroughNoChannel(t *testing.T) {
	t.Parallel()
	app := newApp(t, everyChannel)
	g := walkOf(t, app.URL, nil)
	if diff := cmp.Diff([]string{"POST /unprompted"}, app.writes()); diff != "" {
		t.Errorf("the server got writes:\n%s", diff)
	}
	want := map[string]string{"Dead": "no-effect", "Parting": "state-changed"}
	for _, name := range strings.Split("Fetch,Late,Request,Blocking,Beacon,Socket,Worker,Worker socket,Shared,Service,Form,Window,Popup,Frame", ",") {
		want[name] = "network-only, held"
	}
	if diff := cmp.Diff(want, outcomes(g)); diff != "" {
		t.Error(diff)
	}
}

func TestAllowedWritesPassThroughEveryChannel(t *testing.T) {
	t.Parallel()
	app := newApp(t, everyChannel)
	walkOf(t, app.URL, func(s *capture.WalkSettings, _ *capture.WalkOptions) { s.AllowWrites = true })
	got := app.writes()
	for _, write := range []string{
		"POST /w/fetch", "PATCH /w/late", "PUT /w/xhr", "PUT /w/sync", "POST /w/beacon", "WS typed", "POST /w/worker", "WS worked",
		"POST /w/shared", "POST /w/service", "POST /w/form", "POST /w/window", "POST /w/popup", "POST /w/frame",
	} {
		if !slices.Contains(got, write) {
			t.Errorf("%s is not among %q", write, got)
		}
	}
}

func TestAllowedWritesDestroyNothing(t *testing.T) {
	t.Parallel()
	app := newApp(t, map[string]string{"/": guardHead + `
	<button onclick="post('/a/1', 'DELETE')">Done</button>
	<button onclick="post('/a/2')">Refund</button>
	<button onclick="post('/a/3')"><i class="icon-eraser">&nbsp;</i></button>
	<button onclick="post('/a/4/purge')">Tidy</button>
	<button onclick="post('/graphql', 'POST', JSON.stringify({query: 'mutation { removeUser(id: 1) }'}))">Apply</button>
	<form method=post action=/a/5><input type=hidden name=_method value=delete><button>Go</button></form>
	<button onclick="ask.showModal()">Manage</button>
	<dialog id=ask>This cannot be undone. <button onclick="post('/a/6')">Do it</button></dialog>
	<button onclick="edit.showModal()">Edit</button>
	<dialog id=edit>Your name <button onclick="edit.close()">Cancel</button> <button onclick="post('/name')">Save</button></dialog>
	<button onclick="post('/star')">Star</button>`})
	g := walkOf(t, app.URL, func(s *capture.WalkSettings, _ *capture.WalkOptions) { s.AllowWrites = true })
	if diff := cmp.Diff([]string{"POST /name", "POST /star"}, app.writes()); diff != "" {
		t.Error(diff)
	}
	for _, write := range g.Coverage.Writes {
		if sent := strings.HasSuffix(write.URL, "/name") || strings.HasSuffix(write.URL, "/star"); write.Held == sent || (write.SentBy == "--allow-dangerous") == sent {
			t.Errorf("listed as %+v", write)
		}
	}
	if len(g.Coverage.Writes) != 9 {
		t.Errorf("listed %v", g.Coverage.Writes)
	}
}

func TestReadsPassAndNothingFollowsAHeldWrite(t *testing.T) {
	t.Parallel()
	app := newApp(t, map[string]string{"/next": guardHead + `<h2>Next</h2><button>Beyond</button>`, "/": guardHead + `
	<button onclick="post('/graphql', 'POST', JSON.stringify({query: '{ users { name } }'}))">Query</button>
	<button onclick="post('/api/search')">Search</button>
	<button onclick="post('/save'); o.innerHTML = '<h2>Saving</h2><button>Unseen</button>'">Save</button>
	<button onclick="post('/save'); missing()">Broken</button>
	<a href=/next onclick="post('/seen')">Next</a>`})
	g := walkOf(t, app.URL, func(s *capture.WalkSettings, _ *capture.WalkOptions) { s.SafeRequests = []string{"POST /api/search"} })
	if diff := cmp.Diff([]string{"POST /api/search", "POST /graphql"}, app.writes()); diff != "" {
		t.Error(diff)
	}
	want := map[string]string{
		"Query": "state-changed", "Search": "state-changed", "Save": "network-only, held", "Broken": "error, held", "Next": "navigated, held", "Beyond": "no-effect",
	}
	if diff := cmp.Diff(want, outcomes(g)); diff != "" {
		t.Error(diff)
	}
}

func TestADeclaredPasswordSignsInWithWritesHeld(t *testing.T) {
	t.Parallel()
	app := newApp(t, map[string]string{
		"/":     guardHead + `<form method=post action=/home><input name=user aria-label=User><input type=password aria-label=Password><button>Sign in</button></form>`,
		"/home": guardHead + `<h2>Home</h2><button onclick="post('/save')">Save</button>`,
	})
	g := walkOf(t, app.URL, func(s *capture.WalkSettings, _ *capture.WalkOptions) {
		s.Fields = []capture.WalkField{{Selector: "[type=password]", Value: "made-up-password"}}
	})
	if got := app.writes(); !slices.Equal(got, []string{"POST /home"}) || outcomes(g)["Save"] != "network-only, held" {
		t.Errorf("sent %q, and found %v", got, outcomes(g))
	}
}

func TestAScanWritesOnlyWhatItsStepsDo(t *testing.T) {
	t.Parallel()
	app := newApp(t, map[string]string{"/": guardHead + `<button id=save onclick="post('/step')" onmouseenter="this.saved && post('/hover'); this.saved = true">Save</button>
	<a href=#one id=first>Remove row</a> <a href=#two id=second>More</a><p style="height: 900px"><h2 id=one>One</h2><h3 id=two>Two</h3><p style="height: 900px">
	<script>first.addEventListener("click", () => fetch("/acts")); second.addEventListener("click", () => post("/anchor", "DELETE"))</script>`})
	browser := launch(t)
	c := record(t, browser, app.URL, capture.Options{Steps: []capture.Step{{Click: "#save"}}})
	browser.Close()
	if diff := cmp.Diff([]string{"GET /", "POST /step"}, app.requests()); diff != "" {
		t.Error(diff)
	}
	if m := c.Manifest; m.NotMeasured != "" || len(m.Notes) > 0 {
		t.Errorf("manifest: %+v", m)
	}
}
