package result

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/labels"
)

// Collect makes a run of captures that were analyzed under config, and classifies their walks.
func Collect(a *Analysis, config analyze.Config) *Run {
	run := &Run{Name: strings.Join(a.Runs, ", "), IDs: a.Runs, LeftOut: a.LeftOut, brief: a.brief}
	if a.Crawl != "" {
		run.Crawl = &Crawl{Scope: a.Crawl, Narrowed: a.Crawl != WholeSite, Full: a.LeftOut[targets.TooMany] > 0}
	}
	sources := sourceNames{}
	for _, capture := range a.Captures {
		if run.StartedAt.IsZero() {
			run.Name, run.StartedAt = cmp.Or(run.Name, capture.ID), capture.manifest.StartedAt
		}
		collector{Capture: capture, config: config, source: sources.of(capture)}.addTo(run)
	}
	for _, id := range a.Failing {
		run.Doubts = append(run.Doubts, Gap{URL: "the run " + id, Reason: "some of its tests failed, so the checkpoints that they or later tests would have taken may be missing"})
	}
	for _, id := range a.Partial {
		run.Lost = append(run.Lost, Gap{Reason: "the run " + id + " was interrupted before its last page; --resume finishes it"})
	}
	return run
}

// sourceNames holds the corpus source of each capture of a bench run, by the run's folder.
type sourceNames map[string]map[string]ledger.Subject

func (s sourceNames) of(capture Capture) string {
	dir := filepath.Join(capture.Dir, "..", "..")
	if s[dir] == nil {
		// A run without a readable ledger has no sources.
		record, _ := ledger.Read(dir)
		s[dir] = record.ByCapture()
	}
	return s[dir][capture.ID].Source
}

// collector adds one capture to a run.
type collector struct {
	Capture
	config analyze.Config
	source string
}

func (c collector) addTo(run *Run) {
	view := c.view()
	run.Views = append(run.Views, view)
	if c.Walk {
		if err := c.addRecordedWalk(run, view); err != nil {
			view.NotMeasured = cmp.Or(view.NotMeasured, err.Error())
		}
		return
	}
	for _, f := range c.Findings {
		run.Findings = append(run.Findings, c.entry(view, f, c.manifest.Options.Steps))
	}
}

func (c collector) page(address string) string { return labels.PageKey(c.source, address) }

func (c collector) view() *View {
	view := &View{
		Page: c.page(c.URL), URL: c.URL, Target: c.Target, Profile: c.Profile, Dir: c.Dir, NotMeasured: c.NotMeasured, Gaps: c.Gaps,
		Capture: c.ID, DarkDesign: c.manifest.DarkDesign, CutShort: c.manifest.Evidence[format.EvidenceActions] == format.Truncated,
	}
	if c.URL == "" {
		// A capture that cannot be read has no other name.
		view.Page, view.URL = c.Dir, c.Dir
	}
	if c.NotMeasured == "" {
		view.Statuses, view.Writes = c.Statuses, c.Writes
	}
	return view
}

func (c collector) entry(view *View, f analyze.Finding, steps json.RawMessage) Entry {
	return Entry{Finding: f, View: view, Page: c.page(f.URL), Command: c.scanCommand(f.Kind, steps)}
}
