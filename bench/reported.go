package bench

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/cases"
	"github.com/pagereel/pagereel/internal/recording/serve"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

// reported records the pairs of pages that rebuild reported bugs. A pair is one job, so that it stays in one shard.
func (r *recorder) reported(ctx context.Context) error {
	var jobs []job
	for _, pair := range r.pairs {
		jobs = append(jobs, job{pair.ID, func(ctx context.Context, slot int) error {
			if err := r.recordPair(ctx, slot, pair); err != nil {
				return fmt.Errorf("the pair %s: %w", pair.ID, err)
			}
			return nil
		}})
	}
	return r.do(ctx, "reported", r.Jobs, jobs)
}

func (r *recorder) recordPair(ctx context.Context, slot int, pair cases.Pair) (err error) {
	row := ledger.Pair{ID: pair.ID, Family: pair.Family, Fault: pair.Fault, Alone: pair.Decidable == "alone", Elements: pair.Elements}
	compared := pair.Command == "scan" && (pair.Has(cases.ReportedPage) || pair.Has(cases.RewrittenPage))
	for _, load := range []struct {
		id         *string
		page, role string
		wanted     bool
	}{
		{&row.Correct, cases.CorrectPage, ledger.RoleCorrect, true},
		{&row.Further, cases.CorrectPage, ledger.RoleOriginal, compared},
		{&row.Reported, cases.ReportedPage, ledger.RoleReported, pair.Has(cases.ReportedPage)},
		{&row.Rewritten, cases.RewrittenPage, ledger.RoleMutant, compared && pair.Has(cases.RewrittenPage)},
	} {
		if load.wanted {
			if *load.id, err = r.recordSide(ctx, slot, pair, load.page, load.role); err != nil {
				return err
			}
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.book.Pairs = append(r.book.Pairs, row)
	return nil
}

// recordSide records one page of a pair as a user's scan or walk would, and returns the capture's id.
func (r *recorder) recordSide(ctx context.Context, slot int, pair cases.Pair, page, role string) (string, error) {
	var steps []capture.Step
	if pair.Steps != nil {
		if err := json.Unmarshal(pair.Steps, &steps); err != nil {
			return "", err
		}
	}
	server, err := serve.Start(pair.Handler(page))
	if err != nil {
		return "", err
	}
	defer func() { _ = server.Close() }()
	id, dir := r.run.Slot(slot, pair.ID+"-"+role, pair.Profile)
	if url := server.URL + "/"; pair.Command == "walk" {
		settings := capture.DefaultWalk(url)
		settings.Isolate, settings.Profile = true, pair.Profile
		_, err = r.browser.Walk(ctx, settings, dir, capture.WalkOptions{ID: id, Steps: steps})
	} else {
		_, err = r.browser.Record(ctx, url, dir, capture.Options{ID: id, Profile: pair.Profile, Steps: steps, Isolate: true})
	}
	if err == nil {
		r.enter(id, ledger.Subject{Source: "pairs", Class: "pair", Role: role, HeldOut: pair.HeldOut})
	}
	return id, err
}
