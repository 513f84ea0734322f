package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/pagereel/pagereel/bench/internal/mutate"
	"github.com/pagereel/pagereel/bench/internal/photo"
	"github.com/pagereel/pagereel/bench/internal/plant"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/recording/onlooker"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

const (
	// editsOfPage is how many changed versions share the three loads of one page as it is.
	editsOfPage = 10
	// One page in this many is loaded on a phone.
	phoneEvery = 5
)

// changes records pages as they are and with one declaration changed. A page is one job, so that it stays in one shard.
func (r *recorder) changes(ctx context.Context) error {
	var jobs []job
	pages := r.hosts(ctx, plant.Scene{Name: "changes"})
	for n := 0; n*editsOfPage < r.Changes && len(pages) > 0; n++ {
		v := versions{recorder: r, page: pages[n%len(pages)], profile: "desktop-light"}
		if n%phoneEvery == phoneEvery-1 {
			v.profile = "phone-light"
		}
		jobs = append(jobs, job{fmt.Sprint(n), func(ctx context.Context, slot int) error {
			v.slot = slot
			return v.record(ctx, min(editsOfPage, r.Changes-n*editsOfPage), r.random(fmt.Sprint("changes ", n)))
		}})
	}
	return r.do(ctx, "changes", r.Jobs, jobs)
}

// versions is the loads of one page.
type versions struct {
	*recorder
	page    page
	profile string
	slot    int
	loads   int
}

// sitting is one load: its capture's id, and the judge's photographs or why there are none.
type sitting struct {
	id      string
	album   photo.Album
	problem string
}

// load records a brief capture, since no photograph at rest could judge a hover or a focus. ask may question the page first.
func (v *versions) load(ctx context.Context, role, script string, ask func(onlooker.Page) error) (sitting, error) {
	var s sitting
	var unseen error
	ctx = onlooker.With(ctx, onlooker.Onlooker{Scripts: []string{script, photo.Script}, Look: func(page onlooker.Page) {
		if unseen = ask(page); unseen == nil {
			s.album, unseen = photo.Take(page)
		}
	}})
	options, subject, dir := capture.Options{Profile: v.profile, Isolate: v.page.site.isolated, Brief: true}, v.page.subject(role), ""
	options.ID, dir = v.run.Slot(v.slot, fmt.Sprintf("%s-%02d", label(subject, v.page.url), v.loads), v.profile)
	v.loads++
	manifest, err := v.browser.Record(ctx, v.page.url, dir, options)
	if err != nil {
		return s, err
	}
	v.enter(manifest.ID, subject)
	if s.id, s.problem = manifest.ID, manifest.NotMeasured; unseen != nil {
		s.problem = unseen.Error()
	}
	return s, nil
}

// record loads the page as it is twice, then with each edit, and then as it is again, so that the judge sees what time alone changes.
func (v *versions) record(ctx context.Context, count int, random *rand.Rand) error {
	var rules []mutate.Rule
	noQuestion := func(onlooker.Page) error { return nil }
	first, err := v.load(ctx, ledger.RoleOriginal, mutate.Script, func(page onlooker.Page) (err error) {
		rules, err = mutate.Rules(page)
		return err
	})
	if err != nil {
		return err
	}
	further, err := v.load(ctx, ledger.RoleOriginal, "", noQuestion)
	if err != nil {
		return err
	}
	var mutants []mutant
	for _, edit := range mutate.Choose(rules, count, random) {
		m, err := v.loadMutant(ctx, edit)
		if err != nil {
			return err
		}
		mutants = append(mutants, m)
	}
	last, err := v.load(ctx, ledger.RoleOriginal, "", noQuestion)
	if err != nil {
		return err
	}
	rows, err := v.judgeMutants(ctx, first, further, last, mutants)
	v.mu.Lock()
	defer v.mu.Unlock()
	v.book.Mutations = append(v.book.Mutations, rows...)
	return err
}

// mutant is a load with one edit.
type mutant struct {
	mutate.Edit
	sitting
	proof mutate.Proof
}

func (v *versions) loadMutant(ctx context.Context, edit mutate.Edit) (m mutant, err error) {
	m.Edit = edit
	m.sitting, err = v.load(ctx, ledger.RoleMutant, edit.Script(), func(page onlooker.Page) (err error) {
		m.proof, err = edit.Confirm(page)
		return err
	})
	return m, err
}

// judgeMutants returns a row for the page beside itself, and one for each mutant. It never looks at a capture.
func (v *versions) judgeMutants(ctx context.Context, first, further, last sitting, mutants []mutant) (rows []ledger.Mutation, err error) {
	same := ledger.Mutation{Before: first.id, Further: further.id, After: last.id, Way: ledger.Unchanged, Looks: photo.Unjudged}
	var judge *photo.Judge
	if same.Proof = cmp.Or(first.problem, further.problem, last.problem); same.Proof == "" {
		if judge, err = photo.NewJudge(first.album, further.album, last.album); err != nil {
			return nil, err
		}
		same.Looks, same.Masked = photo.Invisible, judge.Masked
	}
	rows = append(rows, same)
	for _, m := range mutants {
		verdict := photo.Verdict{Looks: photo.Unjudged, Proof: cmp.Or(same.Proof, m.problem)}
		if m.proof.Problem != "" {
			verdict = photo.Verdict{Looks: "not-taken", Proof: m.proof.Problem}
		} else if verdict.Proof == "" {
			var unread error
			verdict, unread = judge.Verdict(m.album, func() (photo.Album, error) {
				again, err := v.loadMutant(ctx, m.Edit)
				// A load that fails says nothing against the first.
				if again.problem != "" || again.proof.Problem != "" {
					return m.album, err
				}
				return again.album, err
			})
			err = errors.Join(err, unread)
		}
		rows = append(rows, ledger.Mutation{
			Before: first.id, Further: further.id, After: m.id, Way: m.Way, Family: m.Family,
			Sheet: m.Rule.Sheet, Selector: m.Rule.Selector, Property: m.Property, From: m.Before, To: m.After, RightNames: m.proof.Names,
			Looks: verdict.Looks, Pixels: int32(verdict.Pixels), Masked: same.Masked, Proof: verdict.Proof,
		})
	}
	return rows, err
}
