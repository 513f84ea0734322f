package capture_test

import (
	"slices"
	"testing"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
)

func TestBriefCaptureOnlyReadsScreensAndNotesRandomNumbers(t *testing.T) {
	browser := launch(t)
	server := site(t, map[string]string{
		// The recorder itself draws a number to follow a worker, and libraries draw to name their properties.
		"/": `<a href="#end">End</a> <button>Buy</button> <p id=end style="margin-top: 900px">The end</p>
			<script>new Worker("/idle.js").terminate(); fetch("/idle.js")</script>
			<script>jQuery = { expando: "lib" + String(Math.random()).replace(".", "") }; end["_root" + Math.random().toString(36).slice(2)] = 1</script>`,
		"/idle.js": "",
		"/draws": `<h1>Draws</h1><script>const draw = Math.random, differ = draw() !== draw()</script>
			<script>document.title = [differ, draw !== Math.random, crypto.randomUUID().length, crypto.getRandomValues(new Uint8Array(2)).length]</script>`,
		"/ticket": `<h1>Ticket</h1><script>ticket = Math.random().toString(36).slice(2); document.write(ticket)</script>`,
	})
	still := record(t, browser, server.URL, capture.Options{Brief: true})
	if m := still.Manifest; m.DrewRandom || !m.Options.Brief || m.NotMeasured != "" {
		t.Errorf("the manifest is %+v", m)
	}
	var kinds []string
	for _, action := range still.Visits()[0].Actions() {
		kinds = append(kinds, action.Kind)
	}
	if kinds = slices.Compact(kinds); !slices.Equal(kinds, []string{"navigate", "idle", "scroll"}) {
		t.Errorf("the actions are %v", kinds)
	}
	if !record(t, browser, server.URL+"/ticket", capture.Options{Brief: true}).Manifest.DrewRandom {
		t.Error("one draw that is shown was not noted")
	}
	draws := record(t, browser, server.URL+"/draws", capture.Options{Brief: true})
	visit := draws.Visits()[0]
	if title := visit.Last().Title; !draws.Manifest.DrewRandom || title != "true,true,36,2" {
		t.Errorf("drewRandom is %v, and the page saw %s", draws.Manifest.DrewRandom, title)
	}
	for _, event := range visit.Events() {
		if event.Type == format.EventCall {
			t.Errorf("a draw gave the event %+v", event)
		}
	}
}
