package plant

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"
)

//go:embed page/*.js
var scripts embed.FS

func (p *Plot) proxy() http.Handler {
	site := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: p.page.Scheme, Host: p.page.Host})
			// Without these the transport hands over a whole, plain body.
			for _, name := range []string{"Accept-Encoding", "If-None-Match", "If-Modified-Since"} {
				r.Out.Header.Del(name)
			}
		},
		ModifyResponse: p.alter,
		ErrorLog:       log.New(io.Discard, "", 0),
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		sheet := p.sheet
		p.mu.Unlock()
		switch {
		case r.URL.Path == sheet:
			fail(w, r, p.forms[p.index(stylesheetFailed)].Name)
		case r.Header.Get("Service-Worker") != "":
			// A service worker would answer in the proxy's place.
			w.Header().Set("Content-Type", "text/javascript")
		default:
			site.ServeHTTP(w, r)
		}
	})
}

// alter changes the one page. The site's other pages stay as they are.
func (p *Plot) alter(response *http.Response) error {
	if location := response.Header.Get("Location"); strings.HasPrefix(location, p.origin()+"/") {
		response.Header.Set("Location", strings.TrimPrefix(location, p.origin()))
	}
	if !samePage(response.Request.URL.Path, p.page.Path) || !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return nil
	}
	markup, err := io.ReadAll(response.Body)
	if _ = response.Body.Close(); err != nil {
		return err
	}
	markup = bytes.ReplaceAll(markup, []byte(p.origin()+"/"), []byte("/"))
	markup = apply(markup, p.edits(survey(markup), response.Request.URL))
	for _, form := range p.forms {
		if form.Policy != "" {
			response.Header.Add("Content-Security-Policy", form.Policy)
		}
	}
	response.Body = io.NopCloser(bytes.NewReader(markup))
	response.Header.Set("Content-Length", strconv.Itoa(len(markup)))
	response.Header.Set("Cache-Control", "no-store")
	return nil
}

func samePage(a, b string) bool {
	plain := func(path string) string { return strings.TrimSuffix(strings.TrimSuffix(path, "index.html"), "/") }
	return plain(a) == plain(b)
}

func (p *Plot) edits(marks landmarks, page *url.URL) []edit {
	added := `<script src="/_planted/planter.js" charset="utf-8"></script>`
	if p.index(stylesheetFailed) >= 0 {
		if marks.stylesheet == nil {
			marks.stylesheet = &url.URL{Path: "/planted-theme.css"}
			added += `<link rel="stylesheet" href="/planted-theme.css">`
		}
		p.mu.Lock()
		p.sheet = page.ResolveReference(marks.stylesheet).Path
		p.mu.Unlock()
	}
	edits := []edit{{marks.top, marks.top, added}}
	if i := p.index(viewportMissing); i >= 0 {
		for _, tag := range marks.viewports {
			if p.forms[i].Name == "fixed-width" {
				tag.text = `<meta name="viewport" content="width=1024">`
			}
			edits = append(edits, tag)
		}
	}
	return edits
}

// serveScript joins the scripts in one function, so that the page sees none of their names.
func (p *Plot) serveScript(w http.ResponseWriter, _ *http.Request) {
	type order struct {
		Form string `json:"form"`
		ID   string `json:"id"`
		From int    `json:"from"`
		To   int    `json:"to"`
	}
	plan := struct {
		Seed   uint32  `json:"seed"`
		Sheet  string  `json:"sheet"`
		Orders []order `json:"orders"`
	}{Seed: p.seed}
	p.mu.Lock()
	plan.Sheet = p.sheet
	p.mu.Unlock()
	for i, form := range p.forms {
		plan.Orders = append(plan.Orders, order{form.Kind + "/" + form.Name, elementID(i), form.From, form.To})
	}
	var source bytes.Buffer
	paths, _ := fs.Glob(scripts, "page/*.js")
	for _, path := range paths {
		text, _ := scripts.ReadFile(path)
		source.Write(text)
	}
	encoded, _ := json.Marshal(plan)
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	_, _ = fmt.Fprintf(w, "(() => {\n\"use strict\";\n%s\nplantAll(%s);\n})();\n", &source, encoded)
}
