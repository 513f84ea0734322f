package capture_test

import (
	"strings"
	"testing"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/replay"
)

func TestASectionAboutLoadingIsNotAwaitedAsALoader(t *testing.T) {
	server := site(t, map[string]string{"/": `<!doctype html><section id="uploading-files" style="height: 900px">` + strings.Repeat("<p>Choose a file and send it.</p>", 30)})
	snapshots := record(t, launch(t), server.URL, capture.Options{Brief: true, Screens: 1}).Visits()[0].Snapshots
	// The page's clock is ahead of the wall's by all the time that was skipped.
	lead := func(s *replay.Snapshot) float64 { return s.PageMS - s.WallMS }
	if skipped := lead(snapshots[4]) - lead(snapshots[0]); skipped < 500 {
		t.Errorf("only %v ms of the re-reads were skipped", skipped)
	}
}

func TestWhatOnlyTicksIsReadInPart(t *testing.T) {
	// An 8 is narrower than the other digits.
	const start = `<!doctype html><style>@font-face { font-family: n; src: local("DejaVu Sans"), local("Liberation Sans"), local(Arial); unicode-range: U+38; size-adjust: 40% }
		p { font: 16px/20px n, sans-serif }</style><p><span id="clock">8000000 s</span> so far <b id="after">and counting</b></p>`
	every := func(change string) string {
		return start + `<script>let n = 1; setInterval(() => { const text = "8".repeat(++n).padEnd(7, 0) + " s"; ` + change + " }, 1000)</script>"
	}
	server := site(t, map[string]string{
		"/replaced": every(`clock.textContent = text`), "/edited": every(`clock.firstChild.data = text`),
		"/words": every(`clock.textContent = "abcdefg"[n] + text.slice(1)`), "/longer": every(`clock.textContent = 10 ** n + " s"`),
	})
	browser := launch(t)
	for path, want := range map[string]string{"/replaced": replay.ReadPartial, "/edited": replay.ReadPartial, "/words": replay.ReadFull, "/longer": replay.ReadFull} {
		snapshots := record(t, browser, server.URL+path, capture.Options{Brief: true}).Visits()[0].Snapshots
		first, last := snapshots[0], snapshots[len(snapshots)-1]
		if last.Read != want {
			t.Errorf("%s: the last read is %s, want %s", path, last.Read, want)
		}
		if want != replay.ReadPartial {
			continue
		}
		textOf := func(s *replay.Snapshot) (text replay.Node) {
			for text = range byID(s, "clock").Children() {
			}
			return text
		}
		before, after := textOf(first), textOf(last)
		grown := after.Rect().Width - before.Rect().Width
		if strings.Count(after.Text(), "8") != strings.Count(before.Text(), "8")+5 || grown > -10 {
			t.Errorf("%s: %q became %q, and %v px wider", path, before.Text(), after.Text(), grown)
		}
		if pushed := byID(last, "after").Rect().X - byID(first, "after").Rect().X; pushed < grown-1 || pushed > grown+1 {
			t.Errorf("%s: the text grew by %v px, and pushed its neighbour by %v", path, grown, pushed)
		}
	}
}
