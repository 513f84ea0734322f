package capture_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/websocket"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/replay"
)

// serverDelay is real time that a page's skipped time must not outrun.
const serverDelay = 600 * time.Millisecond

func textAtRest(c *replay.Capture, id string) string {
	text := ""
	for _, s := range c.Visits()[0].Snapshots {
		if s.Reason == replay.ReasonSettled || s.Reason == replay.ReasonReread {
			text = byID(s, id).TextContent()
		}
	}
	return text
}

func TestSkippedTimeWaitsForWhatIsReal(t *testing.T) {
	t.Parallel()
	// Each page gives up on its own clock, well after a visitor would have had the news.
	page := func(listen string) string {
		return guardHead + `<script>const timer = setTimeout(() => { o.textContent = "Timed out"; o = {} }, 3000);
			const show = (e) => { clearTimeout(timer); o.textContent = e.data }; ` + listen + `</script>`
	}
	app := newApp(t, map[string]string{
		"/socket":     page(`new WebSocket("ws://" + location.host + "/push").onmessage = show`),
		"/stream":     page(`new EventSource("/events").onmessage = show`),
		"/worker":     page(`new Worker("/worker.js").onmessage = show`),
		"/worker.js":  `fetch("/slow").then(r => r.text()).then(postMessage)`,
		"/service":    page(`navigator.serviceWorker.oncontrollerchange = () => fetch("/mocked").then(r => r.text()).then(data => show({data})); navigator.serviceWorker.register("/service.js")`),
		"/service.js": `onactivate = () => clients.claim(); onfetch = (e) => { if (e.request.url.endsWith("/mocked")) e.respondWith(new Response("News")) }`,
	})
	app.mux.Handle("/push", websocket.Handler(func(socket *websocket.Conn) {
		<-time.After(serverDelay)
		_ = websocket.Message.Send(socket, "News")
		_, _ = io.Copy(io.Discard, socket)
	}))
	app.mux.HandleFunc("/events", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_ = http.NewResponseController(w).Flush()
		<-time.After(serverDelay)
		_, _ = io.WriteString(w, "data: News\n\n")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	app.mux.HandleFunc("/slow", func(w http.ResponseWriter, _ *http.Request) {
		<-time.After(serverDelay)
		_, _ = io.WriteString(w, "News")
	})
	browser := launch(t)
	for _, path := range []string{"/socket", "/stream", "/worker", "/service"} {
		if got := textAtRest(record(t, browser, app.URL+path, capture.Options{}), "o"); got != "News" {
			t.Errorf("%s shows %q", path, got)
		}
	}
}

func TestAWalkWaitsForAWorkersAnswer(t *testing.T) {
	t.Parallel()
	app := newApp(t, map[string]string{
		"/": guardHead + `<script>const worker = new Worker("/worker.js"); worker.onmessage = (e) => o.textContent = e.data.text.trim()</script>
			<button onclick="worker.postMessage({text: 'Done'})">Sound</button> <button onclick="worker.postMessage({})">Unsound</button>`,
		"/worker.js": `onmessage = (e) => fetch("/slow").then(() => postMessage(e.data))`,
	})
	app.mux.HandleFunc("/slow", func(http.ResponseWriter, *http.Request) { <-time.After(serverDelay) })
	if diff := cmp.Diff(map[string]string{"Sound": "state-changed", "Unsound": "error"}, outcomes(walkOf(t, app.URL, nil))); diff != "" {
		t.Error(diff)
	}
}

func TestCredentialsReachTheTargetAlone(t *testing.T) {
	t.Parallel()
	other := newApp(t, nil)
	other.mux.Handle("/other", websocket.Handler(func(socket *websocket.Conn) { other.hear("KEY " + socket.Request().Header.Get("X-Key")) }))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		switch {
		case user != "ann" || password != "made-up":
			w.Header().Set("WWW-Authenticate", `Basic realm="app"`)
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/ws":
			websocket.Handler(func(socket *websocket.Conn) { _ = websocket.Message.Send(socket, r.Header.Get("X-Key")[:4]) }).ServeHTTP(w, r)
		case r.URL.Path == "/name":
			_, _ = io.WriteString(w, "Ann")
		default:
			_, _ = io.WriteString(w, guardHead+`<p id=key></p><script>fetch("name").then(r => r.text()).then(t => o.textContent = t);
				new WebSocket("ws://" + location.host + "/ws").onmessage = (e) => key.textContent = e.data;
				new WebSocket("`+strings.Replace(other.URL, "http", "ws", 1)+`/other")</script>`)
		}
	}))
	t.Cleanup(server.Close)
	c := record(t, launch(t), strings.Replace(server.URL, "//", "//ann:made-up@", 1), capture.Options{
		Headers: map[string]string{"X-Key": "open-sesame"}, AlsoReach: []string{other.URL},
	})
	if name, key := textAtRest(c, "o"), textAtRest(c, "key"); name != "Ann" || key != "open" {
		t.Errorf("the page's fetch gave %q, and its socket %q", name, key)
	}
	if diff := cmp.Diff([]string{"KEY "}, other.writes()); diff != "" {
		t.Errorf("the other origin:\n%s", diff)
	}
}

func TestALocalServerMaySignItsOwnCertificate(t *testing.T) {
	t.Parallel()
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, guardHead) }))
	t.Cleanup(server.Close)
	if c := record(t, launch(t), server.URL, capture.Options{}); c.Manifest.NotMeasured != "" {
		t.Error(c.Manifest.NotMeasured)
	}
}

func TestASilentControlIsNotJudgedWithoutItsScript(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{"http://127.0.0.1:1/charts.js": "blocked", "http://127.0.0.1:1/analytics.js": "no-effect"} {
		app := newApp(t, map[string]string{"/": guardHead + `<script src="` + script + `"></script><button onclick="window.draw?.()">Draw</button>`})
		if got := outcomes(walkOf(t, app.URL, nil))["Draw"]; got != want {
			t.Errorf("without %s it is %s, want %s", script, got, want)
		}
	}
}
