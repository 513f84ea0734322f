package plant

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/pagereel/pagereel/internal/recording/serve"
	"github.com/pagereel/pagereel/internal/recording/steps"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

// Plot is one page with faults in it, served on a loopback port of its own.
type Plot struct {
	// URL is the page's address.
	URL string

	page   *url.URL
	forms  []Form
	seed   uint32
	server *serve.Server

	mu     sync.Mutex
	faults []ledger.Fault
	// sheet is the path of the stylesheet that is made to fail.
	sheet string
}

// Start serves the site of pageURL with the given faults in that page. The seed
// decides which of its elements get them.
func Start(pageURL string, forms []Form, seed uint32) (*Plot, error) {
	page, err := url.Parse(pageURL)
	if err != nil {
		return nil, err
	}
	p := &Plot{page: page, forms: forms, seed: seed}
	for _, form := range forms {
		p.faults = append(p.faults, ledger.Fault{Kind: form.Kind, Form: form.Name, Proof: "the page never confirmed it"})
	}
	routes := http.NewServeMux()
	routes.Handle("/", p.proxy())
	routes.HandleFunc("GET /_planted/planter.js", p.serveScript)
	routes.HandleFunc("POST /_planted/proof", p.takeProofs)
	routes.HandleFunc("POST /_planted/hang/", p.hang)
	routes.HandleFunc("GET /_planted/photo/{size}", servePhoto)
	routes.HandleFunc("/_planted/fail/{failure}/", func(w http.ResponseWriter, r *http.Request) { fail(w, r, r.PathValue("failure")) })
	if p.server, err = serve.Start(routes); err != nil {
		return nil, err
	}
	p.URL = p.server.URL + strings.TrimPrefix(pageURL, p.origin())
	return p, nil
}

func (p *Plot) origin() string { return p.page.Scheme + "://" + p.page.Host }

// Close stops serving.
func (p *Plot) Close() error { return p.server.Close() }

// elementID is the id of the ith fault's element. It says nothing that a check could take as a hint.
func elementID(i int) string { return fmt.Sprintf("planted-%c", 'a'+i) }

// Steps returns what the visitor must do.
func (p *Plot) Steps() (script []steps.Step) {
	for i, form := range p.forms {
		if form.Click {
			script = append(script, steps.Step{Click: "#" + elementID(i)})
		}
	}
	return script
}

// Allow lists the other kinds of finding that the faults may rightly cause.
func (p *Plot) Allow() []string {
	// Whatever is added to a loaded page moves it.
	kinds := []string{"layout-shift"}
	for _, form := range p.forms {
		kinds = append(kinds, form.Allow...)
	}
	return slices.Compact(slices.Sorted(slices.Values(kinds)))
}

// Faults returns each fault, and whether it has been confirmed.
func (p *Plot) Faults() []ledger.Fault {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.faults)
}

func (p *Plot) index(kind string) int {
	return slices.IndexFunc(p.forms, func(form Form) bool { return form.Kind == kind })
}

// proof is the page's word on one fault.
type proof struct {
	Index   int
	Took    bool
	Named   bool
	Mention string
	Proof   string
}

func (p *Plot) takeProofs(w http.ResponseWriter, r *http.Request) {
	var proofs []proof
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&proofs); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	for _, proof := range proofs {
		p.record(proof)
	}
	w.WriteHeader(http.StatusNoContent)
}

// record keeps the first confirmation, since a walk loads its page many times.
func (p *Plot) record(proof proof) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if proof.Index < 0 || proof.Index >= len(p.faults) || p.faults[proof.Index].Took {
		return
	}
	fault := &p.faults[proof.Index]
	fault.Took, fault.Mention, fault.Proof, fault.Selector = proof.Took, proof.Mention, proof.Proof, ""
	if proof.Named {
		fault.Selector = "#" + elementID(proof.Index)
	}
}
