package tab

import (
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

// RereadsMS is when, after coming to rest, a page is read again.
var RereadsMS = []float64{1000, 2000, 3000, 5000}

// Traits reads the facts about the present page that steer its recording.
func (t *Tab) Traits() (probe.Traits, error) {
	traits, err := t.Reel.ReadTraits()
	t.darkDesign = t.darkDesign || traits.Dark
	return traits, err
}

// Observe records what the visual checks need of one state: a snapshot with
// its rules and picture, and the re-reads that show what lasts.
func (t *Tab) Observe() error {
	if err := t.RecordView(WholeView(format.ReasonSettled), true); err != nil {
		return err
	}
	return t.Reread()
}

// RecordView takes a snapshot of the whole view and a picture, and matches the rules if asked.
func (t *Tab) RecordView(view View, rules bool) error {
	snapshot, err := t.Snapshot(view)
	if err != nil || snapshot.Read == format.ReadUnchanged {
		return err
	}
	if rules || snapshot.Reason == format.ReasonSettled {
		return t.PictureAndRules()
	}
	return t.PictureSnapshot()
}

// Reread reads the page on the schedule of RereadsMS, with no input.
func (t *Tab) Reread() error {
	t.Begin(record.NewAction(format.OriginStandard, "idle"))
	document, elapsed, bare := t.Documents(), 0.0, false
	for _, at := range RereadsMS {
		if elapsed == 0 || t.Pages.Last().Read != format.ReadUnchanged {
			var err error
			if bare, err = t.Reel.LooksBare(); err != nil {
				return err
			}
		}
		// An empty page may be waiting on a worker or a database, which skipped time does not hurry.
		pace := clock.Skip
		if bare && !t.options.Story {
			pace = clock.Real
		}
		if err := t.Clock.Pass(at-elapsed, pace); err != nil {
			return err
		}
		if elapsed = at; t.Documents() != document {
			return chrome.ErrNavigated
		}
		if _, err := t.Snapshot(WholeView(format.ReasonReread)); err != nil {
			return err
		}
	}
	return t.refreshIfChanged()
}

// refreshIfChanged takes the picture and matches the rules again if the page changed during the re-reads.
func (t *Tab) refreshIfChanged() error {
	snapshots := t.Pages.Snapshots
	for _, s := range snapshots[len(snapshots)-len(RereadsMS):] {
		if s.Read == format.ReadFull {
			return t.PictureAndRules()
		}
	}
	return nil
}

// PictureAndRules adds both to the latest snapshot, which must be of the page as it is now.
func (t *Tab) PictureAndRules() error {
	if err := t.readRules(); err != nil {
		return err
	}
	return t.PictureSnapshot()
}

func (t *Tab) readRules() error {
	answer, err := t.askRules()
	if err != nil {
		return err
	}
	for i := range answer.Uses {
		use := &answer.Uses[i]
		use.Owner, use.Host = t.NodeID(use.Owner), t.NodeID(use.Host)
		for _, match := range use.Matches {
			t.toNodeIDs(match.Nodes)
		}
	}
	for _, sheet := range answer.Sheets {
		for _, rule := range sheet.Rules {
			t.darkDesign = t.darkDesign || strings.Contains(rule.Conditions, "prefers-color-scheme")
		}
	}
	if answer.Truncated {
		t.Mark(format.EvidenceRules, format.Truncated, fmt.Sprintf("only the first %d stylesheets were read", len(answer.Sheets)))
	}
	last := t.Pages.Last()
	last.RulesFrom = last.ID
	t.Pages.Rules.Add(last.ID, answer.Sheets, answer.Uses, t.responseText)
	return nil
}

// foreignSheets returns the text of the stylesheets that the CSSOM hides because they come from another origin.
func (t *Tab) foreignSheets() map[string]string {
	texts, document := map[string]string{}, t.Log.Now().Document
	for _, r := range t.Log.Resources(0) {
		if r.DocumentID == document && r.Type == "stylesheet" && r.Status/100 == 2 && !sameOrigin(r.URL, t.URL()) {
			if text := t.responseText(r.URL); text != "" {
				texts[r.URL] = text
			}
		}
	}
	return texts
}
