package tab

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/format"
)

// followLink opens a site with transitions between its pages, runs its clock far ahead, and clicks through to a second page.
func followLink(t *testing.T, scripts ...string) *Tab {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><style>@view-transition { navigation: auto }</style><a href="/next" style="display: block; height: 200px">Next</a>`)
	}))
	t.Cleanup(server.Close)
	browser, err := chrome.Launch(chrome.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(browser.Close)
	tab, err := Open(t.Context(), browser, Options{Target: server.URL, Isolate: true, Profile: format.Profile{Width: 800, Height: 600}, Scripts: scripts})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	const farAheadMS = 200_000
	err = errors.Join(tab.Navigate(server.URL), tab.advance(farAheadMS), tab.Click(50, 50), tab.awaitLoad(2), tab.Wait(sliceMS), tab.MoveMouse(60, 60))
	if err != nil {
		t.Fatal(err)
	}
	return tab
}

func TestAPageThatDrawsIsNotStalled(t *testing.T) {
	if followLink(t, `reel.adoptStyles("@view-transition { navigation: none }")`).Stalled() {
		t.Error("stalled with no transition")
	}
}

func TestALoadReplacesARendererThatStoppedDrawing(t *testing.T) {
	tab := followLink(t)
	if !tab.Stalled() {
		t.Fatal("the transition did not stall the renderer, or that went unnoticed")
	}
	if err := errors.Join(tab.Navigate(tab.Target()), tab.MoveMouse(70, 70)); err != nil || tab.Stalled() {
		t.Errorf("still stalled: %v", err)
	}
}
