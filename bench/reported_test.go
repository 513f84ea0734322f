package bench

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/recording/steps"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

const head = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Shop</title>`

// The app shows its page, which has a fault, only to a session that also sends the header.
func signedInApp(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html")
	if cookie, err := r.Cookie("session"); err == nil && cookie.Value == "open-sesame" && r.Header.Get("X-Team") == "tea" {
		_, _ = io.WriteString(w, shop)
	} else if r.Method == http.MethodPost {
		http.SetCookie(w, &http.Cookie{Name: "session", Value: r.FormValue("word")})
		_, _ = io.WriteString(w, head+"<h1>Welcome</h1>")
	} else {
		_, _ = io.WriteString(w, head+`<form method="post"><input id="word" name="word" type="password"><button>Sign in</button></form>`)
	}
}

func TestReportedBugsAndASignedInApp(t *testing.T) {
	needs.Browser(t)
	t.Setenv("SHOP_WORD", "open-sesame")
	app := httptest.NewServer(http.HandlerFunc(signedInApp))
	defer app.Close()
	dir, pairs := t.TempDir(), t.TempDir()
	write(t, filepath.Join(pairs, "cases.json"), `[{"id": "faint", "fault": "The total is white on white.", "class": "contrast",
		"profile": "desktop-light", "elements": ["total"], "decidable": "alone", "command": "scan", "heldOut": true}]`)
	if err := os.Mkdir(filepath.Join(pairs, "faint"), 0o755); err != nil {
		t.Fatal(err)
	}
	for page, colour := range map[string]string{"good.html": "#111", "bad.html": "#fff"} {
		write(t, filepath.Join(pairs, "faint", page), head+`<body style="background: #fff"><h1>Basket</h1><p id="total" style="color: `+colour+`">Total 12 euros</p>`)
	}
	signIn := must(steps.Load(write(t, filepath.Join(pairs, "steps.json"), `[{"type": "#word", "text": "${SHOP_WORD}"}, {"click": "button"}]`)))
	must(Record(t.Context(), Plan{Store: dir, Pairs: pairs, Parts: []string{"reported", "pages"}, Isolate: true, Corpus: []corpus.Source{{
		Name: "shop", Class: "app", URL: app.URL, Pages: []string{"basket"}, SignIn: &corpus.SignIn{Page: "login", Steps: signIn}, Headers: map[string]string{"X-Team": "tea"},
	}}}))
	page := string(must(Report(t.Context(), Review{Stores: []string{dir}})).page)
	for _, row := range []string{"one page shows | 1/1,", "need no walk | 1/1,", "| Correct pages with a report | 0/1,", "| contrast | 1/1 | 1/1 |", "| text-template-leak | shop/basket |"} {
		if !strings.Contains(page, row) {
			t.Errorf("the page lacks %q:\n%s", row, page)
		}
	}
	if page := string(must(Report(t.Context(), Review{Stores: []string{dir}, Sources: []string{"pairs"}})).page); strings.Contains(page, "shop/") || !strings.Contains(page, "| contrast |") {
		t.Errorf("the replay was not narrowed:\n%s", page)
	}
	if _, err := Report(t.Context(), Review{Stores: []string{dir}, Sources: []string{"shpo"}}); err == nil || !strings.Contains(err.Error(), `"shop"`) {
		t.Errorf("an unknown source gave %v", err)
	}
}
