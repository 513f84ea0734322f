package plant

import (
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/recording/serve"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

var article = `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="site.css"><title>Notes</title></head><body><nav><a href="/home">Home page</a> <a href="/about">About us</a></nav>
<main><h1>Field notes</h1>` + strings.Repeat(`<p>A short line about the weather</p>`, 12) +
	strings.Repeat(`<h2>A later part</h2><p style="height: 400px">More about it</p>`, 4) + `</main></body></html>`

func site(t *testing.T, page string) string {
	server, err := serve.Start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", serve.ContentType(r.URL.Path))
		if strings.HasSuffix(r.URL.Path, ".css") {
			_, _ = io.WriteString(w, "body { margin: 0; font: 16px sans-serif; background: #fafafa; color: #222 }")
		} else {
			_, _ = io.WriteString(w, page)
		}
	}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	return server.URL + "/notes/day.html"
}

func launch(t *testing.T) *capture.Browser {
	browser, err := capture.Launch()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(browser.Close)
	return browser
}

func visit(t *testing.T, browser *capture.Browser, url, profile string, forms []Form) ([]ledger.Fault, error) {
	plot, err := Start(url, forms, 1)
	if err != nil {
		return nil, err
	}
	defer func() { _ = plot.Close() }()
	options := capture.Options{Profile: profile, Isolate: true, Screens: 1, Steps: plot.Steps()}
	manifest, err := browser.Record(t.Context(), plot.URL, filepath.Join(t.TempDir(), "capture"), options)
	if manifest.NotMeasured != "" {
		err = fmt.Errorf("%v was not measured: %s", forms, manifest.NotMeasured)
	}
	return plot.Faults(), err
}

func TestEveryFormTakes(t *testing.T) {
	needs.Browser(t)
	browser, url := launch(t), site(t, article)
	var busy, waiting errgroup.Group
	busy.SetLimit(2)
	for _, scene := range Scenes() {
		views, group := 0, &busy
		for _, forms := range scene.Kinds {
			views = max(views, len(forms))
		}
		if scene.Waits {
			group = &waiting
		}
		for n := range views {
			profile, forms := scene.Take(n)
			group.Go(func() error {
				faults, err := visit(t, browser, url, profile, forms)
				for _, fault := range faults {
					if !fault.Took {
						t.Errorf("%s/%s did not take in %s: %s", fault.Kind, fault.Form, profile, fault.Proof)
					}
				}
				return err
			})
		}
	}
	for _, group := range []*errgroup.Group{&busy, &waiting} {
		if err := group.Wait(); err != nil {
			t.Error(err)
		}
	}
}

func TestFaultsThatThePageDefeatsDoNotTake(t *testing.T) {
	needs.Browser(t)
	url := site(t, strings.Replace(article, "<title>", `<style>html { overflow-x: hidden; scroll-padding-top: 140px } body { pointer-events: auto !important }</style><title>`, 1))
	forms := []Form{{Kind: "page-overflow-x", Name: "wide-block"}, {Kind: "focus-obscured", Name: "anchor"}, {Kind: "pointer-events-leak", Name: "inline-body"}}
	faults, err := visit(t, launch(t), url, "desktop-light", forms)
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range faults {
		if fault.Took || strings.Contains(fault.Proof, "never confirmed") {
			t.Errorf("%+v", fault)
		}
	}
}

func TestEditsLeaveTheRestOfTheMarkup(t *testing.T) {
	const script = `<script src="/_planted/planter.js" charset="utf-8"></script>`
	plot := &Plot{forms: []Form{{Kind: viewportMissing, Name: "removed"}}}
	for before, want := range map[string]string{
		"\ufeff<!DOCTYPE html>\r\n<HTML><!-- <head> --><Head><META name=Viewport content='width=device-width'><p>caf\xe9": "\ufeff<!DOCTYPE html>\r\n<HTML><!-- <head> --><Head>" + script + "<p>caf\xe9",
		"<!doctype html><header>x</header>": "<!doctype html>" + script + "<header>x</header>",
		"<p>bare":                           script + "<p>bare",
	} {
		if got := string(apply([]byte(before), plot.edits(survey([]byte(before)), nil))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
