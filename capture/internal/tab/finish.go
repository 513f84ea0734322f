package tab

import (
	"maps"
	"slices"
	"time"

	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/format"
)

func (t *Tab) startManifest(browser string) {
	o := t.options
	t.manifest = format.Manifest{
		Tool: version.Number, Browser: browser, StartedAt: time.Now().UTC(), Target: o.Target, URL: o.Target, Profile: o.Profile,
		SamplingPlan: samplingPlan, MediaQueries: mediaQueries,
		Evidence: map[format.Evidence]format.Status{}, Notes: map[format.Evidence]string{},
		Options: format.Options{
			Isolate: o.Isolate, RealTime: o.RealTime, CPUThrottle: o.CPUThrottle, RereadsMS: RereadsMS, Redact: o.Redact,
			HeaderNames: slices.Sorted(maps.Keys(o.Headers)), SignedIn: o.State != nil, Injected: o.CSS != "", Story: o.Story,
		},
	}
}

// Mark says that one kind of evidence is less than complete, and why.
func (t *Tab) Mark(kind format.Evidence, status format.Status, why string) {
	t.manifest.Evidence[kind], t.manifest.Notes[kind] = status, why
}

// Finish returns what was recorded, ready to commit. The caller gives the
// manifest its id and kind, and may add tables. Call it before Close.
func (t *Tab) Finish() (*format.Writer, format.Manifest) {
	encode, manifest := t.Conclude()
	return encode(), manifest
}

// Conclude is the part of Finish that needs the page. A borrowed tab may be resumed or closed before encode is called.
func (t *Tab) Conclude() (encode func() *format.Writer, _ format.Manifest) {
	t.learnPageSecrets()
	var page format.Page
	t.Pages.Fill(&page)
	eventsDropped, resourcesDropped := t.Log.Fill(&page)
	if eventsDropped {
		t.Mark(format.EvidenceEvents, format.Truncated, "the page raised more events than a capture holds")
	}
	if resourcesDropped {
		t.Mark(format.EvidenceResources, format.Truncated, "the page made more requests than a capture holds")
	}
	m, now := t.manifest, t.Log.Now()
	held := map[format.Evidence]bool{
		format.EvidenceRules:       slices.ContainsFunc(page.Snapshots, func(s format.Snapshot) bool { return s.RulesFrom != format.None }),
		format.EvidenceScreenshots: len(page.Screenshots) > 0,
		format.EvidenceResources:   true, format.EvidenceEvents: true, format.EvidenceActions: true,
	}
	for _, kind := range format.AllEvidence() {
		has, listed := held[kind]
		switch marked := m.Evidence[kind] != ""; {
		case has || (!listed && len(page.Snapshots) > 0):
			if !marked {
				m.Evidence[kind] = format.Complete
			}
		case marked:
			m.Evidence[kind] = format.Failed
		default:
			m.Evidence[kind] = format.Absent
		}
	}
	m.StyleProperties, m.DarkDesign = t.properties, t.darkDesign || t.state().asksForScheme
	m.DrewRandom = t.state().drewRandom
	m.Costs.WallMS, m.Costs.PageMS = now.WallMS-t.resumedMS, now.PageMS-t.resumedMS
	if i := slices.IndexFunc(page.Events, func(e format.Event) bool { return e.Type == format.EventLoad }); i >= 0 && !m.Options.Borrowed {
		m.Costs.LoadMS = page.Events[i].WallMS
	}
	return func() *format.Writer {
		writer := format.NewWriter(t.Scrubber.Text)
		writer.Syntax = t.Scrubber.Syntax
		page.AddTo(writer)
		return writer
	}, m
}
