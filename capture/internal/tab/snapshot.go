package tab

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domsnapshot"
	"github.com/chromedp/cdproto/emulation"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

const (
	samplingPlan = 1
	// A snapshot of this many elements takes about 20 s.
	defaultMaxElements = 100_000
)

// View says what a snapshot is of.
type View struct {
	Reason string
	// Target is the hovered or focused element or an anchor's target, or None for the whole view.
	Target probe.Handle
	// TopEdge samples the target along its top edge.
	TopEdge bool
	// Full reads the whole page and its rules, whatever the probe saw change.
	Full bool
}

// WholeView is a snapshot of everything on screen.
func WholeView(reason string) View {
	return View{Reason: reason, Target: format.None, Full: reason == format.ReasonSettled}
}

// Again is the same view, read after time has passed with no input.
func (v View) Again() View {
	v.Reason, v.Full = format.ReasonReread, false
	return v
}

// Snapshot reads as much of the page as has changed, and returns the row that it added.
func (t *Tab) Snapshot(view View) (*format.Snapshot, error) {
	if err := t.chooseProperties(); err != nil {
		return nil, err
	}
	t.ahead = ahead{}
	before, last := t.Log.Now(), t.Pages.Last()
	first := last == nil || last.Visit != before.Visit
	if first {
		view = WholeView(format.ReasonSettled)
	}
	r, err := t.Reel.ReadPage(probe.ReadRequest{
		Full: view.Full, Reread: view.Reason == format.ReasonReread, Target: view.Target, TopEdge: view.TopEdge,
		Properties: t.properties, MediaQueries: mediaQueries, Redact: append([]string{}, t.options.Redact...),
		MaxElements: cmp.Or(t.options.MaxElements, defaultMaxElements),
	})
	if err != nil {
		return nil, err
	}
	if r.Refusal != "" {
		return nil, errors.New(r.Refusal)
	}
	t.logDrained(r.Drained)
	t.resolveHandles(&r)
	t.targetLook = r.Target
	var tree *record.Tree
	if r.Read != format.ReadUnchanged {
		if tree, err = t.readTree(&r, view); err != nil {
			return nil, err
		}
	}
	now := t.Log.Now()
	if now.Document != before.Document {
		return nil, chrome.ErrNavigated
	}
	m := r.Moment
	m.Reason, m.Read, m.Focused = view.Reason, r.Read, t.NodeID(m.Focused)
	m.Visit, m.DocumentID, m.Action, m.PageMS, m.WallMS = now.Visit, now.Document, now.Action, now.PageMS, now.WallMS
	var id int32
	if tree == nil {
		id = t.Pages.AddUnchanged(m)
	} else {
		id = t.Pages.Add(m, tree, r.Assets, r.Hits)
	}
	t.Log.Amend(func(a *format.Action) {
		if a.After == format.None {
			a.After = id
		}
	})
	t.manifest.Costs.Elements = max(t.manifest.Costs.Elements, r.Elements)
	if r.HitsTruncated {
		t.Mark(format.EvidenceHits, format.Truncated, "a view had more points to sample than the plan allows")
	}
	return t.Pages.Last(), t.zoomOutToFit(m)
}

// zoomOutToFit shows all of an overflowing phone page, as a pinch would. The
// screen then equals the viewport that rectangles, hits and pictures refer to.
func (t *Tab) zoomOutToFit(m format.Snapshot) error {
	if !t.exceedsScreen(&m) || t.Session.Borrowed() {
		return nil
	}
	return chrome.Do(t.Session, emulation.SetPageScaleFactor, emulation.SetPageScaleFactorParams{PageScaleFactor: float64(float32(t.options.Profile.Width) / m.InnerWidth)})
}

func (t *Tab) exceedsScreen(m *format.Snapshot) bool {
	return t.options.Profile.Mobile && m.InnerWidth*m.Scale > float32(t.options.Profile.Width)+1
}

func (t *Tab) readTree(r *probe.Reading, view View) (*record.Tree, error) {
	if r.Read == format.ReadFull {
		if err := t.readWholeTree(r, view); err != nil {
			return nil, err
		}
	} else if t.base == nil {
		return nil, chrome.ErrNavigated
	}
	changes := r.Changes
	if r.Read == format.ReadFull {
		changes = record.Changes{}
	}
	tree := t.base.With(changes, t.Pages.Styles)
	tree.HideTicked(t.Scrubber)
	tree.SetStates(r.States)
	t.redacted = tree.Redact(r.Redacted, t.Scrubber)
	return tree, nil
}

// captureSnapshot is read from the raw JSON, since cdproto's answer loses lone surrogates.
var captureSnapshot = cdp.Command[domsnapshot.CaptureSnapshotParams, record.DOMSnapshot]{Method: domsnapshot.CommandCaptureSnapshot}

func (t *Tab) readWholeTree(r *probe.Reading, view View) error {
	answer := callSoon(t.Session, captureSnapshot, domsnapshot.CaptureSnapshotParams{
		ComputedStyles: t.properties, IncludePaintOrder: new(true), IncludeDOMRects: new(true),
	})
	// A settled view always gets its picture and rules.
	if view.Reason == format.ReasonSettled {
		if err := t.askAhead(r.Elements); err != nil {
			return err
		}
	}
	snapshot, err := answer()
	if err != nil {
		return t.orNavigated(err)
	}
	listeners, err := t.Listeners()
	if err != nil {
		return err
	}
	t.base = t.Pages.BuildTree(&snapshot)
	t.base.SetHosts(r.Hosts, r.FilledSlots)
	t.base.SetListeners(listeners)
	if t.Pages.Crawl != nil {
		t.Pages.Crawl.Set(t.Log.Now().Visit, t.base.Links())
	}
	t.learnPageSecrets()
	t.base.HideSecrets(t.Scrubber)
	if t.base.Truncated {
		t.Mark(format.EvidenceNodes, format.Truncated, fmt.Sprintf("a text or attribute was cut at %d KB", record.MaxText>>10))
	}
	return nil
}

// resolveHandles turns every handle of a reading into a node id, in place.
func (t *Tab) resolveHandles(r *probe.Reading) {
	resolve := func(handle *probe.Handle) { *handle = t.NodeID(*handle) }
	for _, handles := range r.States {
		t.toNodeIDs(handles)
	}
	t.toNodeIDs(r.Redacted)
	t.toNodeIDs(r.Hosts)
	t.toNodeIDs(r.Vanished)
	t.toNodeIDs(r.FilledSlots)
	for i := range r.Hits {
		resolve(&r.Hits[i].Node)
		t.toNodeIDs(r.Hits[i].Stack)
	}
	for i := range r.Images {
		resolve(&r.Images[i].Node)
		r.Images[i].URL = record.URL(r.Images[i].URL)
	}
	for i := range r.Media {
		resolve(&r.Media[i].Node)
		r.Media[i].URL = record.URL(r.Media[i].URL)
	}
	for i := range r.Animations {
		resolve(&r.Animations[i].Node)
	}
	for i := range r.Links {
		resolve(&r.Links[i].Node)
	}
	for i := range r.Moves {
		resolve(&r.Moves[i].Node)
	}
	for i := range r.Scrolls {
		resolve(&r.Scrolls[i].Node)
	}
	for i := range r.Restyled {
		resolve(&r.Restyled[i].Node)
		for j := range r.Restyled[i].Texts {
			resolve(&r.Restyled[i].Texts[j].Node)
		}
	}
}
