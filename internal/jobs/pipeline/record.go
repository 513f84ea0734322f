// Package pipeline holds the whole jobs that join capture and analysis. The
// command line, the bench and the servers are thin layers over it.
package pipeline

import (
	"cmp"
	"context"
	"net/url"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/links"
	"github.com/pagereel/pagereel/internal/recording/profile"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/store"
)

// Page is one page to record.
type Page struct {
	// Target is the page as a user would name it; URL is where it is served.
	Target, URL string
	// Profiles are loaded one by one. None means the default pair, and their
	// dark twins where the page has a dark design.
	Profiles []string
	// Options apply to each profile; their ID, Target and Profile are filled in.
	Options capture.Options
}

// Recorded is one capture of a page.
type Recorded struct {
	// Page is the page's index in the call that recorded it.
	Page     int
	Dir      string
	Manifest format.Manifest

	// source can be recorded again, which the manifest's scrubbed address cannot.
	source Page
	// resumed is true when the run already held the capture.
	resumed bool
	// links holds the links as the page wrote them, for a crawl.
	links *links.Collector
}

// Progress is told how many of the captures known so far are done.
type Progress func(done, total int)

// RecordFunc records one page in one profile into the folder dir.
type RecordFunc func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error)

// Recorder records pages into one run.
type Recorder struct {
	Run *store.Run
	// Capture is usually the Record method of a capture.Browser.
	Capture RecordFunc
	// Jobs is how many captures are made at once; by default three for two processors, since a capture waits a third of its time.
	Jobs     int
	Progress Progress

	crawls             bool
	mu                 sync.Mutex
	pages, done, total int
}

func (r *Recorder) width() int { return cmp.Or(r.Jobs, (3*runtime.NumCPU()+1)/2) }

// Record captures the pages and returns their captures in order. A capture that
// the run already holds is kept, which resumes an interrupted run. On an error
// it returns those that were finished. Each call continues the run's numbering.
func (r *Recorder) Record(ctx context.Context, pages []Page) ([]Recorded, error) {
	var recorded []Recorded
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.width())
	defer RelaxGC()()
	r.mu.Lock()
	first := r.pages
	r.pages += len(pages)
	r.mu.Unlock()
	for _, page := range pages {
		r.count(0, len(profilesOf(page)))
	}
	record := func(index int, name string) (format.Manifest, error) {
		one, err := r.recordOne(ctx, first+index, pages[index], name)
		if err == nil {
			r.mu.Lock()
			one.Page, one.source = index, pages[index]
			recorded = append(recorded, one)
			r.mu.Unlock()
			r.count(1, 0)
		}
		return one.Manifest, err
	}
	for index, page := range pages {
		for _, name := range profilesOf(page) {
			group.Go(func() error {
				manifest, err := record(index, name)
				if err == nil && len(page.Profiles) == 0 && manifest.DarkDesign && manifest.NotMeasured == "" {
					r.count(0, 1)
					_, err = record(index, profile.DarkTwin(name))
				}
				return err
			})
		}
	}
	err := group.Wait()
	slices.SortFunc(recorded, func(a, b Recorded) int { return cmp.Compare(a.Dir, b.Dir) })
	return recorded, err
}

func profilesOf(page Page) []string {
	if len(page.Profiles) == 0 {
		return profile.Defaults()
	}
	return page.Profiles
}

func (r *Recorder) recordOne(ctx context.Context, number int, page Page, profileName string) (Recorded, error) {
	if ctx.Err() != nil {
		return Recorded{}, context.Cause(ctx)
	}
	options, collector := page.Options, &links.Collector{}
	if r.crawls {
		ctx, collector = links.Collect(ctx)
	}
	id, dir := r.Run.Slot(number, slotLabel(page), profileName)
	if store.IsCapture(dir) {
		reader, err := format.Open(dir)
		if err != nil {
			return Recorded{}, err
		}
		return Recorded{Dir: dir, Manifest: reader.Manifest, resumed: true, links: collector}, nil
	}
	options.ID, options.Target, options.Profile = id, page.Target, profileName
	manifest, err := r.Capture(ctx, page.URL, dir, options)
	return Recorded{Dir: dir, Manifest: manifest, links: collector}, err
}

// slotLabel is the page's path without its tokens: the port of a served folder changes, and a query may hold a secret.
func slotLabel(page Page) string {
	if page.Options.Key != "" {
		return page.Options.Key
	}
	if u, err := url.Parse(page.URL); err == nil && u.Path != "/" {
		scrubber := scrub.New()
		scrubber.AddURL(page.URL)
		return scrubber.Text(u.Path)
	}
	return "index"
}

func (r *Recorder) count(done, total int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done, r.total = r.done+done, r.total+total
	if r.Progress != nil {
		r.Progress(r.done, r.total)
	}
}
