package cases

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"

	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/base/textfile"
)

// The pages in a pair's folder. Each pair has the correct one, and at most one of the others.
const (
	CorrectPage   = "good.html"
	ReportedPage  = "bad.html"
	RewrittenPage = "same.html"
)

// Pair is a reported bug rebuilt as a small page, or a correct page that looks like one.
type Pair struct {
	ID     string `json:"id"`
	Fault  string `json:"fault"`
	Family string `json:"class"`
	// Report is the address of the bug report.
	Report  string `json:"report"`
	Profile string `json:"profile"`
	// Steps is the content of a --steps file, or nil.
	Steps json.RawMessage `json:"steps"`
	// Elements are the ids of the elements at fault.
	Elements []string `json:"elements"`
	// Decidable is alone or with-baseline, and Command is scan or walk.
	Decidable string `json:"decidable"`
	Command   string `json:"command"`
	// HeldOut says that no check was developed on the pair.
	HeldOut bool `json:"heldOut"`

	files fs.FS
}

// AllPairs returns the built-in pairs.
func AllPairs() []Pair {
	pairs := builtIn[Pair]("pairs/cases.json")
	for i, pair := range pairs {
		pairs[i].files = folder(path.Join("pairs", pair.ID))
	}
	return pairs
}

// LoadPairs reads a folder that has a cases.json and a folder for each pair in it.
func LoadPairs(dir string) (pairs []Pair, _ error) {
	list := filepath.Join(dir, "cases.json")
	if err := textfile.JSON(list, &pairs); err != nil {
		return nil, err
	}
	for i, pair := range pairs {
		pairs[i].files = os.DirFS(filepath.Join(dir, pair.ID))
		if problem := pairs[i].problem(); problem != "" {
			return nil, fmt.Errorf("%s: pair %d (%q): %s", list, i+1, pair.ID, problem)
		}
	}
	return pairs, nil
}

func (p Pair) problem() string {
	switch {
	case !filepath.IsLocal(p.ID) || !p.Has(CorrectPage):
		return `its "id" must name a folder beside this file that has a ` + CorrectPage
	case p.Has(ReportedPage) && p.Has(RewrittenPage):
		return "it may have " + ReportedPage + " or " + RewrittenPage + ", but not both"
	case p.Family == "":
		return `it needs a "class", which names its family`
	case p.Decidable != "alone" && p.Decidable != "with-baseline":
		return `"decidable" must be alone or with-baseline`
	case p.Command != "scan" && p.Command != "walk":
		return `"command" must be scan or walk`
	case p.Has(ReportedPage) && p.Command == "scan" && len(p.Elements) == 0:
		return `it needs "elements", the ids of the elements at fault`
	}
	return ""
}

// Has reports whether the pair has one of the three pages.
func (p Pair) Has(page string) bool {
	_, err := fs.Stat(p.files, page)
	return err == nil
}

// Handler serves one page as the site's root, so that the address does not tell which it is.
func (p Pair) Handler(page string) http.Handler {
	files := corpus.Handler(p.files)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" || r.URL.Path == "/index.html" {
			r = r.Clone(r.Context())
			r.URL.Path = "/" + page
		}
		files.ServeHTTP(w, r)
	})
}
