package main

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/pagereel/pagereel/internal/testing/needs"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

func TestWhatEscapeLeavesOpenIsClosedWithoutALoad(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	const layer = `<button id="opener" onclick="layer.hidden = false">Details</button><div id="layer" hidden role="dialog" style="position: fixed; inset: 0; background: white">`
	toggle := func(name string) string {
		return `<button id="opener" aria-expanded="false" onclick="if (!panel.hidden) fetch('/back');
			panel.hidden = !panel.hidden; this.ariaExpanded = !panel.hidden; this.textContent = panel.hidden ? 'Expand' : '` + name + `'">Expand</button>
			<p id="panel" hidden><button>Copy</button></p>`
	}
	for name, c := range map[string]struct {
		body            string
		loads, waysBack int32
		flag            string
	}{
		"by its button":                {layer + `<button onclick="fetch('/back'); layer.hidden = true">Close</button></div>`, 1, 1, ""},
		"not by one that says more":    {layer + `<button onclick="fetch('/back'); layer.hidden = true">Close ticket</button></div>`, 2, 0, ""},
		"not by that of a row":         {layer + `<li>Ticket 7 <button onclick="fetch('/back')">Close</button></li></div>`, 2, 0, ""},
		"not where writes are allowed": {layer + `<button onclick="fetch('/back'); layer.hidden = true">Close</button></div>`, 2, 0, "--allow-writes"},
		"not where that is stored":     {layer + `<button onclick="fetch('/back'); layer.hidden = true; setTimeout(() => localStorage.seen = 1)">Close</button></div>`, 2, 1, ""},
		"by a toggle's other name":     {toggle("Collapse"), 1, 1, ""},
		"not by a name that may harm":  {toggle("Discard"), 2, 0, ""},
		"by a click beside it": {`<button id="opener" onclick="event.stopPropagation(); list.hidden = false">File</button>
			<div style="position: absolute; top: 200px"><p id="list" hidden><button>Copy</button></p></div>
			<script>onclick = () => { if (!list.hidden) fetch('/back'); list.hidden = true }</script>`, 1, 1, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var loads, waysBack atomic.Int32
			page := walkPage(`<h1>Desk</h1>` + c.body + `<button onclick="print()">Print</button>`)
			s := newWalkSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/back" {
					waysBack.Add(1)
					return
				}
				loads.Add(1)
				page.ServeHTTP(w, r)
			}))
			s.run(0, "walk", s.url, "--max-actions", "2", cmp.Or(c.flag, "--no-allow-writes"))
			if loads.Load() != c.loads || waysBack.Load() != c.waysBack {
				t.Errorf("%d loads, and the way back was taken %d times", loads.Load(), waysBack.Load())
			}
		})
	}
}

func TestWhatACloseButtonChangesDoesNotLeakIntoAPath(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	s := newWalkSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := `<h1>Page ` + r.URL.Path + `</h1>`
		if r.URL.Path == "/" {
			page += `<button onclick="tour.hidden = false">Tour</button><button onclick="location = window.seen ? '/desk' : '/welcome'">Start</button>
				<div id="tour" hidden role="dialog" style="position: fixed; inset: 0; background: white"><button onclick="seen = tour.hidden = true">Close</button></div>`
		}
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">`+page)
	}))
	s.run(0, "walk", s.url)
	g, err := graph.Load(s.baseline())
	if err != nil {
		t.Fatal(err)
	}
	var routes []string
	for _, node := range g.States() {
		routes = append(routes, node.Fingerprint.Route)
	}
	if slices.Sort(routes); !slices.Equal(routes, []string{"/", "/welcome"}) {
		t.Errorf("the states are at %q", routes)
	}
}
