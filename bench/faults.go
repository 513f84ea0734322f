package bench

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/pagereel/pagereel/bench/internal/plant"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

const (
	// A page with more markup than this costs many others' time to record.
	maxMarkupBytes = 200 << 10
	// A scene is given up after this many times the page views that it should need.
	maxEffort = 3
	// Page views that mostly wait run this many to a job.
	waitersPerJob = 3
)

func plantedKinds() (kinds []string) {
	for _, scene := range plant.Scenes() {
		for _, forms := range scene.Kinds {
			if !scene.Walk {
				kinds = append(kinds, forms[0].Kind)
			}
		}
	}
	return append(kinds, "walk")
}

// faults plants every scene.
func (r *recorder) faults(ctx context.Context) error {
	for _, scene := range plant.Scenes() {
		if scene = r.narrow(scene); len(scene.Kinds) > 0 {
			if err := r.stage(ctx, scene); err != nil {
				return err
			}
		}
	}
	return nil
}

// narrow leaves a scene the kinds that the plan asks for.
func (r *recorder) narrow(scene plant.Scene) plant.Scene {
	scene.Kinds = slices.DeleteFunc(scene.Kinds, func(forms []plant.Form) bool {
		return len(r.Kinds) > 0 && !slices.Contains(r.Kinds, forms[0].Kind) && (!scene.Walk || !slices.Contains(r.Kinds, "walk"))
	})
	return scene
}

// stage plants a scene in one page after another until enough faults of each
// kind have taken. It looks only at the planter's proofs, never at a finding.
func (r *recorder) stage(ctx context.Context, scene plant.Scene) error {
	pages, width := r.hosts(ctx, scene), r.Jobs
	if scene.Waits {
		width *= waitersPerJob
	}
	if !scene.Walk {
		width = r.viewsAtOnce(width)
	}
	seeds := r.random(scene.Name + " elements")
	batch := r.shortfall(scene)
	limit := maxEffort * batch
	if r.Shards > 1 {
		// Shards cannot see each other's proofs, so they plant a margin and no more.
		batch += (batch + 1) / 2
		limit = batch
	}
	for n := 0; batch > 0 && len(pages) > 0; batch = min(r.shortfall(scene), limit-n) {
		var jobs []job
		for range batch {
			p, seed := pages[n%len(pages)], seeds.Uint32()
			profile, forms := scene.Take(n)
			jobs = append(jobs, job{fmt.Sprint(n), func(ctx context.Context, slot int) error { return r.plant(ctx, slot, p, scene, profile, forms, seed) }})
			n++
		}
		if err := r.do(ctx, "faults: "+scene.Name, width, jobs); err != nil {
			return err
		}
	}
	return nil
}

// shortfall is the least number of further page views that a scene needs.
func (r *recorder) shortfall(scene plant.Scene) (views int) {
	if scene.Walk {
		return (r.Faults - r.took["no-effect"] - r.took["error"] + len(scene.Kinds) - 1) / len(scene.Kinds)
	}
	for _, forms := range scene.Kinds {
		views = max(views, r.Faults-r.took[forms[0].Kind])
	}
	return views
}

func (r *recorder) plant(ctx context.Context, slot int, p page, scene plant.Scene, profile string, forms []plant.Form, seed uint32) error {
	plot, err := plant.Start(p.url, forms, seed)
	if err != nil {
		return err
	}
	defer func() { _ = plot.Close() }()
	subject := p.subject(ledger.RolePlanted)
	subject.Allow = plot.Allow()
	var manifest capture.Manifest
	if scene.Walk {
		manifest, err = r.walk(ctx, slot, p, plot.URL, subject)
	} else {
		manifest, err = r.scan(ctx, slot, plot.URL, subject, capture.Options{Profile: profile, Isolate: p.site.isolated, Steps: plot.Steps()})
	}
	if err != nil || manifest.ID == "" {
		return err
	}
	faults := plot.Faults()
	r.enterFaults(manifest.ID, faults)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, fault := range faults {
		if fault.Took && manifest.NotMeasured == "" {
			r.took[fault.Kind]++
		}
	}
	return nil
}

// hosts lists the pages to plant a scene in, in the seed's order.
func (r *recorder) hosts(ctx context.Context, scene plant.Scene) []page {
	// A walk clicks things, so a running site is walked only if its source asks for that.
	all := slices.DeleteFunc(r.shuffled(scene.Name), func(p page) bool {
		return !p.site.takesFaults() || scene.Walk && !p.site.Source.Static() && p.site.Source.Walk == ""
	})
	var suited []page
	for _, p := range all {
		if markup, err := fetch(ctx, p.url); err == nil && len(markup) <= maxMarkupBytes && scene.Suits(markup) {
			suited = append(suited, p)
		}
		if len(suited) == maxEffort*r.Faults {
			break
		}
	}
	if len(suited) == 0 {
		return all
	}
	return suited
}

func fetch(ctx context.Context, url string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "text/html")
	// A redirect is not followed: it may leave the site, and faults go only into the page that was named.
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %s", url, response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxMarkupBytes+1))
}
