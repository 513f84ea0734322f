package tab

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

// openServing opens a tab whose target answers every address with one page, to which css is added.
func openServing(t *testing.T, page, css string) *Tab {
	t.Helper()
	needs.Browser(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, page)
	}))
	t.Cleanup(server.Close)
	browser, err := chrome.Launch(chrome.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(browser.Close)
	tab, err := Open(t.Context(), browser, Options{Target: server.URL, Isolate: true, Profile: format.Profile{Width: 800, Height: 600}, CSS: css})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return tab
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
