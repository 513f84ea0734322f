package tab

import (
	"testing"

	"github.com/pagereel/pagereel/capture/internal/clock"
)

// followLink opens a site with transitions between its pages, runs its clock far ahead, and clicks through to a second page.
func followLink(t *testing.T, css string) *Tab {
	t.Helper()
	tab := openServing(t, `<!doctype html><style>@view-transition { navigation: auto }</style><a href="/next" style="display: block; height: 200px">Next</a>`, css)
	const farAheadMS = 200_000
	must(t, tab.Navigate(tab.Target()))
	must(t, tab.Clock.Pass(farAheadMS, clock.Skip))
	must(t, tab.Click(50, 50))
	must(t, tab.Clock.AwaitLoadOf(2))
	must(t, tab.Clock.Pass(clock.SliceMS, clock.Skip))
	must(t, tab.MoveMouse(60, 60))
	return tab
}

func TestAPageThatDrawsIsNotStalled(t *testing.T) {
	if followLink(t, "@view-transition { navigation: none }").Stalled() {
		t.Error("stalled with no transition")
	}
}

func TestALoadReplacesARendererThatStoppedDrawing(t *testing.T) {
	tab := followLink(t, "")
	if !tab.Stalled() {
		t.Fatal("the transition did not stall the renderer, or that went unnoticed")
	}
	must(t, tab.Navigate(tab.Target()))
	must(t, tab.MoveMouse(70, 70))
	if tab.Stalled() {
		t.Error("still stalled")
	}
}
