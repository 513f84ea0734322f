// Package bench measures pagereel on a corpus. It records pages as they are and
// with faults planted, replays the checks, and has package queries compute
// recall, false reports, costs and the verdicts of the gates.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/base/suggest"
	"github.com/pagereel/pagereel/internal/cases"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/recording/steps"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

// Plan says what to record. The zero value, with a Store, is the whole built-in bench.
type Plan struct {
	// Store is the folder that gets the run.
	Store string
	// Corpus replaces the built-in sources and cases.
	Corpus []corpus.Source
	// Secret gives the value of each ${NAME} in a sign-in; by default that of the environment.
	Secret func(name string) (string, error)
	// Pairs is a folder of reported bugs that replaces the built-in ones.
	Pairs string
	// Sources, Parts and Kinds narrow the bench to some sources, to some of
	// reported, cases, pages, faults, fixes, expectations, widths, changes, walks and throttled, and to the faults of some kinds.
	Sources, Parts, Kinds []string
	// Seed decides which pages and elements get faults.
	Seed uint64
	// Faults is how many faults of each kind must take; 20 by default.
	Faults int
	// Changes is how many declarations are changed, one at a time; 300 by default.
	Changes int
	// CPUThrottle is the slowdown of the throttled part; 4 by default.
	CPUThrottle float64
	// WalkActions is the budget of each walk of an unmodified app; 60 by default.
	WalkActions int
	// Isolate also confines sources that are running sites. Served ones always are.
	Isolate bool
	// Jobs is how many pages are recorded at once; by default one for each processor.
	Jobs int
	// Shard of Shards, counted from 1, is the share of the work to do.
	Shard, Shards int
	// Tags label the run. One named commit stands in for the working folder's.
	Tags map[string]string
	// Log is told of progress.
	Log io.Writer
}

// recorder fills one run.
type recorder struct {
	Plan
	browser *capture.Browser
	run     *store.Run
	sites   []*site
	pairs   []cases.Pair
	// remote, if it has a Record, makes the page views. Walks, changes and the trials of fixes stay here.
	remote pipeline.Remote

	mu    sync.Mutex
	book  ledger.Ledger
	slots int
	// took counts, by kind, the planted faults that took in a page that was measured.
	took map[string]int
}

type part struct {
	name   string
	record func(*recorder, context.Context) error
}

var parts = []part{
	{"reported", (*recorder).reported},
	{"cases", (*recorder).cases},
	{"pages", (*recorder).pages},
	{"throttled", (*recorder).throttled},
	{"faults", (*recorder).faults},
	{"fixes", (*recorder).fixes},
	{"expectations", (*recorder).expectations},
	{"widths", (*recorder).widths},
	{"changes", (*recorder).changes},
	{"walks", (*recorder).walks},
}

// Record makes one run of the bench, and returns its folder.
func Record(ctx context.Context, plan Plan) (dir string, err error) {
	r := &recorder{Plan: plan, took: map[string]int{}}
	r.Faults, r.CPUThrottle, r.Jobs, r.Log = cmp.Or(r.Faults, 20), cmp.Or(r.CPUThrottle, 4), cmp.Or(r.Jobs, runtime.NumCPU()), cmp.Or(r.Log, io.Discard)
	r.Shard, r.Shards, r.WalkActions = max(1, r.Shard), max(1, r.Shards), cmp.Or(r.WalkActions, 60)
	r.Changes, r.remote = cmp.Or(r.Changes, 300), pipeline.RemoteOf(ctx)
	if r.Secret == nil {
		r.Secret = steps.FromEnvironment
	}
	sources, err := r.chooseSources()
	if err = errors.Join(err, r.checkNames(), r.choosePairs()); err != nil {
		return "", err
	}
	if r.browser, err = capture.Launch(); err != nil {
		return "", err
	}
	defer r.browser.Close()
	for _, source := range sources {
		site, err := r.open(ctx, source)
		if err != nil {
			return "", err
		}
		defer func() { _ = site.close() }()
		r.sites = append(r.sites, site)
	}
	if r.run, err = (store.Store{Dir: r.Store}).Create(format.KindScan, r.Tags); err != nil {
		return "", err
	}
	r.book = ledger.Ledger{
		Seed: r.Seed, Commit: cmp.Or(r.Tags["commit"], commit(ctx)), Machine: machine(), Jobs: r.Jobs,
		Builtin: r.Corpus == nil, Shard: r.Shard, Shards: r.Shards,
	}
	for _, part := range parts {
		if r.wants(part.name) {
			// The ledger is written even after an error, so that what was recorded stays usable.
			if err := errors.Join(part.record(r, ctx), r.book.Write(r.run.Dir)); err != nil {
				return "", err
			}
		}
	}
	return r.run.Dir, r.run.Finish()
}

func (r *recorder) wants(part string) bool {
	switch {
	case len(r.Parts) > 0:
		return slices.Contains(r.Parts, part)
	case part == "reported":
		return r.Pairs != "" || r.Corpus == nil && len(r.Sources)+len(r.Kinds) == 0
	}
	return part != "cases" || r.Corpus == nil
}

func (r *recorder) choosePairs() (err error) {
	if r.pairs = cases.AllPairs(); r.Pairs != "" {
		r.pairs, err = cases.LoadPairs(r.Pairs)
	}
	return err
}

func (r *recorder) chooseSources() ([]corpus.Source, error) {
	sources := r.Corpus
	if sources == nil {
		sources = corpus.Default()
	}
	var names []string
	for _, source := range sources {
		names = append(names, source.Name)
	}
	needed := slices.ContainsFunc(parts, func(p part) bool { return r.wants(p.name) && p.name != "reported" && p.name != "cases" })
	if err := known("source", r.Sources, names); err != nil || !needed {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(sources), func(s corpus.Source) bool {
		return len(r.Sources) > 0 && !slices.Contains(r.Sources, s.Name)
	}), nil
}

func (r *recorder) checkNames() error {
	var names []string
	for _, part := range parts {
		names = append(names, part.name)
	}
	return errors.Join(known("part", r.Parts, names), known("kind", r.Kinds, plantedKinds()))
}

func known(what string, given, names []string) error {
	for _, name := range given {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown %s %q; %s", what, name, suggest.Hint(name, names))
		}
	}
	return nil
}

// job records one or more captures into the slot that it is given.
type job struct {
	// key tells it from the other jobs of its part, and is the same on every machine.
	key string
	run func(ctx context.Context, slot int) error
}

// do runs this shard's share of the jobs. The title and a job's key alone decide which shard has it.
func (r *recorder) do(ctx context.Context, title string, width int, jobs []job) error {
	var slots []int
	for _, job := range jobs {
		if r.slots++; (targets.Shard{Index: r.Shard, Of: r.Shards}).Has(title + " " + job.key) {
			slots = append(slots, r.slots)
		}
	}
	first, done, start := r.slots-len(jobs)+1, 0, time.Now()
	update, stop := console.Progress(r.Log, title)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(width)
	for _, slot := range slots {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			err := jobs[slot-first].run(ctx, slot)
			r.mu.Lock()
			defer r.mu.Unlock()
			done++
			update(done, len(slots))
			return err
		})
	}
	err := group.Wait()
	stop()
	_, _ = fmt.Fprintf(r.Log, "%s: %d in %s\n", title, done, time.Since(start).Round(time.Second))
	return err
}

// viewsAtOnce is the width of a part that only records page views: local, or what keeps the workers busy.
func (r *recorder) viewsAtOnce(local int) int { return cmp.Or(r.remote.InFlight, local) }

// scan records one page view and enters it in the ledger.
func (r *recorder) scan(ctx context.Context, slot int, url string, subject ledger.Subject, options capture.Options) (capture.Manifest, error) {
	var dir string
	options.ID, dir = r.run.Slot(slot, label(subject, url), options.Profile)
	return r.scanInto(ctx, dir, url, subject, options)
}

func (r *recorder) scanInto(ctx context.Context, dir, url string, subject ledger.Subject, options capture.Options) (capture.Manifest, error) {
	record := r.browser.Record
	if r.remote.Record != nil {
		record = r.remote.Record
	}
	manifest, err := record(ctx, url, dir, options)
	if err == nil {
		r.enter(manifest.ID, subject)
	}
	return manifest, err
}

func (r *recorder) enter(id string, subject ledger.Subject) {
	r.mu.Lock()
	defer r.mu.Unlock()
	subject.Capture = id
	r.book.Subjects = append(r.book.Subjects, subject)
}

func (r *recorder) enterFaults(id string, faults []ledger.Fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, fault := range faults {
		fault.Capture = id
		r.book.Faults = append(r.book.Faults, fault)
	}
}
