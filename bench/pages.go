package bench

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/cases"
	"github.com/pagereel/pagereel/internal/recording/serve"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/labels"
)

// page is one page of the corpus.
type page struct {
	site *site
	url  string
}

func (p page) subject(role string) ledger.Subject {
	return ledger.Subject{Source: p.site.Source.Name, Class: p.site.Source.Class, Role: role, HeldOut: p.site.Source.HeldOut}
}

// key names the page without the port that it happens to be served on.
func (p page) key() string { return labels.PageKey(p.site.Source.Name, p.url) }

// label names a capture's folder. It leaves out the query, which may hold a secret.
func label(subject ledger.Subject, url string) string {
	key, _, _ := strings.Cut(labels.PageKey(subject.Source, url), "?")
	return key + "-" + subject.Role
}

// cases records the small pages whose findings are known.
func (r *recorder) cases(ctx context.Context) error {
	server, err := serve.Start(corpus.Handler(cases.VisualFiles()))
	if err != nil {
		return err
	}
	defer func() { _ = server.Close() }()
	var jobs []job
	for _, c := range cases.AllVisual() {
		var faults []ledger.Fault
		for _, expected := range c.Expect {
			fault := ledger.Fault{Kind: expected.Kind, Form: c.ID, Took: true, Proof: c.About}
			if expected.Element != "" {
				fault.Selector = "#" + expected.Element
			}
			faults = append(faults, fault)
		}
		if len(r.Kinds) > 0 && !slices.ContainsFunc(faults, func(f ledger.Fault) bool { return slices.Contains(r.Kinds, f.Kind) }) {
			continue
		}
		options := capture.Options{Profile: c.Profile, Isolate: true}
		if c.Steps != nil {
			if err := json.Unmarshal(c.Steps, &options.Steps); err != nil {
				return err
			}
		}
		jobs = append(jobs, job{c.ID, func(ctx context.Context, slot int) error {
			subject := ledger.Subject{Source: "cases", Class: "case", Role: ledger.RoleCase, Allow: c.Allow}
			manifest, err := r.scan(ctx, slot, server.URL+"/"+c.Page(), subject, options)
			if err == nil {
				r.enterFaults(manifest.ID, faults)
			}
			return err
		}})
	}
	return r.do(ctx, "cases", r.viewsAtOnce(r.Jobs), jobs)
}

// pages records every page as it is, in the profiles of a default scan.
func (r *recorder) pages(ctx context.Context) error {
	var jobs []job
	for _, site := range r.sites {
		for _, path := range site.Source.Pages {
			for _, device := range []string{"desktop", "phone"} {
				p := page{site, site.PageURL(path)}
				jobs = append(jobs, job{p.key() + " " + device, func(ctx context.Context, slot int) error {
					options := site.options(device + "-light")
					manifest, err := r.scan(ctx, slot, p.url, p.subject(ledger.RoleUnmodified), options)
					if err == nil && manifest.DarkDesign {
						options.Profile = device + "-dark"
						_, err = r.scan(ctx, slot, p.url, p.subject(ledger.RoleUnmodified), options)
					}
					return err
				}})
			}
		}
	}
	return r.do(ctx, "pages", r.viewsAtOnce(r.Jobs), jobs)
}

// throttled records a sample of the pages on a slowed processor.
func (r *recorder) throttled(ctx context.Context) error {
	const sample = 20
	var jobs []job
	pages := r.shuffled("throttled")
	for _, p := range pages[:min(sample, len(pages))] {
		jobs = append(jobs, job{p.key(), func(ctx context.Context, slot int) error {
			options := p.site.options("desktop-light")
			options.CPUThrottle = r.CPUThrottle
			_, err := r.scan(ctx, slot, p.url, p.subject(ledger.RoleThrottled), options)
			return err
		}})
	}
	// Chromium slows a page by keeping a processor busy, which would also slow a second page, on a worker too.
	return r.do(ctx, "throttled", max(1, r.Jobs/2), jobs)
}

// random returns the seed's stream for one purpose, so that no part depends on which others ran.
func (r *recorder) random(purpose string) *rand.Rand {
	var stream uint64
	for _, b := range []byte(purpose) {
		stream = stream*131 + uint64(b)
	}
	return rand.New(rand.NewPCG(r.Seed, stream))
}

// shuffled lists every page, one from each source in turn, so that a large source does not fill a sample.
func (r *recorder) shuffled(purpose string) (pages []page) {
	random := r.random(purpose)
	var rounds [][]page
	for _, s := range random.Perm(len(r.sites)) {
		site := r.sites[s]
		for round, i := range random.Perm(len(site.Source.Pages)) {
			if round == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[round] = append(rounds[round], page{site, site.PageURL(site.Source.Pages[i])})
		}
	}
	return slices.Concat(rounds...)
}
