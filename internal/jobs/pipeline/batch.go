package pipeline

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/profile"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/store"
)

// Batch is what `capture` and `scan` record.
type Batch struct {
	Store store.Store
	// Targets are URLs, HTML files and folders. Root is where files are served from, by default their own folder.
	Targets []string
	Root    string
	// Sitemaps are the addresses or files of sitemaps, whose pages join the targets.
	Sitemaps []string
	// Storybook is the address or folder of one whose stories join the targets, as far as they fit the patterns in Stories.
	Storybook string
	Stories   []string
	// Tab is the pattern of one open tab in the browser at CDP, which is recorded as it is, and alone.
	Tab string
	// Scope filters what sitemaps and the crawl find, and says whether to crawl.
	Scope    targets.Scope
	Shard    targets.Shard
	Profiles []string
	Options  capture.Options
	// Loads is how many times each page is loaded in its first profile, so that a comparison can tell
	// what is unstable. 0 adds a load only where the page calls for one. RepeatsOf finds the further loads.
	Loads int
	Tags  map[string]string
	// Resume finishes the latest interrupted run of the same batch.
	Resume bool
	// CDP is the address of a running browser to use.
	CDP string
	// Remote, when set, records in place of a browser on this machine.
	Remote   RecordFunc
	Jobs     int
	Progress Progress

	// then records more while the pages are still served, and returns what it added to the run.
	then func(context.Context, *Recorder, []Recorded) ([]Recorded, error)
}

// ErrInterrupted wraps the cause of a batch that ended early with its finished captures kept.
var ErrInterrupted = errors.New("the run is partial; repeat the command with --resume to finish it")

// Capture records the batch into a run. When it ends early it still returns the run, if there is one.
func Capture(ctx context.Context, batch Batch) (*store.Run, []Recorded, error) {
	if batch.Tab != "" {
		return captureTab(ctx, batch)
	}
	profiles, err := canonicalProfiles(batch.Profiles)
	if err != nil {
		return nil, nil, err
	}
	batch.Profiles = profiles
	resolver := targets.Resolver{Root: batch.Root}
	defer resolver.Close()
	frontier, err := batch.frontier(ctx, &resolver)
	if err != nil {
		return nil, nil, err
	}
	recorder := Recorder{Capture: batch.Remote, Jobs: batch.Jobs, Progress: batch.Progress, crawls: batch.Scope.Crawl}
	if batch.Remote == nil {
		browser, err := capture.Connect(batch.CDP)
		if err != nil {
			return nil, nil, err
		}
		defer browser.Close()
		recorder.Capture = browser.Record
	}
	if recorder.Run, err = batch.run(); err != nil {
		return nil, nil, err
	}
	var all []Recorded
	for wave := frontier.Next(); len(wave) > 0; wave = frontier.Next() {
		recorded, err := recorder.Record(ctx, batch.pages(wave))
		if err == nil {
			recorded, err = dropNonPages(frontier, wave, recorded)
		}
		if all = append(all, recorded...); err == nil && batch.Scope.Crawl {
			err = recorder.followLinks(ctx, frontier, wave, recorded)
		}
		if err == nil {
			err = recorder.repeat(ctx, recorded, batch.Loads)
		}
		if err != nil {
			return recorder.Run, all, fmt.Errorf("%w; %w", err, ErrInterrupted)
		}
	}
	if batch.then != nil {
		added, err := batch.then(ctx, &recorder, all)
		if all = append(all, added...); err != nil {
			return recorder.Run, all, fmt.Errorf("%w; %w", err, ErrInterrupted)
		}
	}
	recorder.Run.LeftOut = frontier.LeftOut()
	return recorder.Run, all, recorder.Run.Finish()
}

func canonicalProfiles(names []string) (canonical []string, err error) {
	for _, name := range names {
		parsed, err := profile.Parse(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(canonical, parsed.Name) {
			canonical = append(canonical, parsed.Name)
		}
	}
	return canonical, nil
}

func (b Batch) frontier(ctx context.Context, resolver *targets.Resolver) (*targets.Frontier, error) {
	named, err := resolver.Resolve(b.Targets)
	if err != nil {
		return nil, err
	}
	stories, err := b.stories(ctx, resolver)
	if err != nil {
		return nil, err
	}
	frontier, err := targets.NewFrontier(b.Scope, b.Shard, append(named, stories...))
	if err != nil {
		return nil, err
	}
	frontier.Allowed = targets.Robots(ctx, b.Options.Headers)
	for _, sitemap := range b.Sitemaps {
		listed, err := targets.ReadSitemap(ctx, sitemap, b.Options.Headers)
		if err != nil {
			return nil, err
		}
		frontier.AddListed(listed)
	}
	if frontier.Empty() {
		return nil, errors.New("there is no page to record: name a URL, an HTML file or a folder, or loosen --include and --exclude")
	}
	return frontier, nil
}

func (b Batch) stories(ctx context.Context, resolver *targets.Resolver) ([]targets.Target, error) {
	switch {
	case b.Storybook == "" && len(b.Stories) > 0:
		return nil, errors.New("--story chooses among the stories of a --storybook")
	case b.Storybook == "":
		return nil, nil
	case b.Scope.Crawl:
		return nil, errors.New("--crawl cannot go with --storybook, which lists its own pages")
	}
	return resolver.Stories(ctx, b.Storybook, b.Stories, b.Options.Headers)
}

func (b Batch) pages(wave []targets.Target) []Page {
	pages := make([]Page, len(wave))
	for i, target := range wave {
		pages[i] = Page{Target: target.Name, URL: target.URL, Profiles: b.Profiles, Options: b.Options}
		pages[i].Options.Key = target.Key
	}
	return pages
}

// run starts a run, or finds the one to resume.
func (b Batch) run() (*store.Run, error) {
	plan, err := b.digest()
	if err != nil {
		return nil, err
	}
	if !b.Resume {
		return b.Store.CreatePlanned(format.KindScan, b.Tags, plan)
	}
	runs, _ := b.Store.Runs()
	for _, run := range slices.Backward(runs) {
		if run.Plan == plan && !run.Complete {
			return run, run.Hold()
		}
	}
	return nil, fmt.Errorf("--resume: %s has no interrupted run of these targets, profiles and steps; leave out --resume to start one", b.Store.Dir)
}

// digest identifies the work. It leaves out secrets, since a short one could be guessed from it.
func (b Batch) digest() (string, error) {
	o := b.Options
	scrubber, named, steps := scrub.New(o.SecretParams...), slices.Clone(b.Targets), slices.Clone(o.Steps)
	for i := range named {
		named[i] = scrubber.Text(named[i])
	}
	for i, step := range steps {
		steps[i].Text, steps[i].Navigate = "", scrubber.Text(step.Navigate)
		if utf8.RuneCountInString(step.Press) == 1 {
			steps[i].Press = ""
		}
	}
	if b.Storybook != "" {
		named = slices.Concat(named, []string{scrubber.Text(b.Storybook)}, b.Stories)
	}
	text, err := json.Marshal([]any{named, b.Root, b.Sitemaps, b.Scope, b.Shard, b.Profiles, steps, o.Screens, o.Isolate, o.Styles, o.Redact})
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:4]), err
}
