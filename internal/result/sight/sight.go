// Package sight says whether a capture shows what it was asked to show. It reads
// recorded evidence alone, so a replay gives the same answer as the run did.
package sight

import (
	"errors"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/replay"
)

// Miss is what a capture failed to see. The zero Miss is nothing.
type Miss struct {
	// Reason gives the cause and the next step.
	Reason string
	// Void lists the visits that show something other than the app, whose findings do not count.
	Void []int32
}

// Of judges a capture. linked is true for a page that a crawl reached by a link that offers to sign in.
// A walk's sign-in walls and outages are judged with its steps, in internal/walk.
func Of(capture *replay.Capture, linked bool) (Miss, error) {
	var miss Miss
	isScan, visits := capture.Manifest.Kind != format.KindWalk, capture.Visits()
	err := inspect(capture, func(p *analyze.Pass) {
		if isScan && p.Visit != visits[len(visits)-1] {
			// The visitor was only passing through.
			return
		}
		// A borrowed page and a story are what was asked for, whatever they show.
		if o := capture.Manifest.Options; isScan && !linked && !o.Borrowed && !o.Story {
			if miss = signInWall(p); miss.Reason != "" {
				return
			}
		}
		if reason := starvation(p); reason != "" {
			if miss.Void = append(miss.Void, p.Visit.ID); miss.Reason == "" {
				miss.Reason = reason
			}
		}
	})
	switch recorded := capture.Manifest.NotMeasured; {
	case recorded != "" && miss.Reason != "":
		miss.Reason += " (" + recorded + ")"
	case recorded != "":
		miss.Reason = recorded + nextStep(capture)
	case miss.Reason == "" && isScan && froze(capture):
		miss.Reason = "it was not read to its end: " + capture.Manifest.Notes[format.EvidenceActions] + "; fix what stops the page, or raise --timeout if it is only slow"
	}
	return miss, err
}

// Apply takes from an analysis what the capture cannot vouch for: the findings
// in void visits, and for a page that was not measured, any check's word that it is clean.
func (m Miss) Apply(capture *replay.Capture, result analyze.Result) analyze.Result {
	if m.Reason == "" {
		return result
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(f analyze.Finding) bool {
		return capture.Manifest.NotMeasured != "" || slices.Contains(m.Void, f.Visit)
	})
	if capture.Manifest.Kind == format.KindWalk {
		return result
	}
	for i, status := range result.Statuses {
		if !slices.ContainsFunc(result.Findings, func(f analyze.Finding) bool { return f.Kind == status.Check }) {
			result.Statuses[i] = analyze.Status{Check: status.Check, Outcome: analyze.NoEvidence, Error: "the page was not measured"}
		}
	}
	return result
}

// inspect calls look for each visit, with the analyzer's helpers at hand. No ignore list applies.
func inspect(capture *replay.Capture, look func(*analyze.Pass)) error {
	analyzer, err := analyze.New([]*analyze.Check{{Name: "sight", Run: look}}, analyze.Config{})
	if err != nil {
		return err
	}
	result, err := analyzer.Run(capture)
	if err == nil && result.Statuses[0].Outcome == analyze.Failed {
		err = errors.New(result.Statuses[0].Error)
	}
	return err
}

// froze reports whether a scan's interactions ended early on the page itself, and not because it led elsewhere.
func froze(capture *replay.Capture) bool {
	visits := capture.Visits()
	return len(visits) > 0 && capture.Status(replay.Actions) == replay.Truncated && leftFor(capture, visits[len(visits)-1]) == ""
}

// leftFor returns the address that the page went on to after the visit, or "".
func leftFor(capture *replay.Capture, visit *replay.Visit) (address string) {
	since := visit.Snapshots[0].WallMS
	for _, e := range capture.Events() {
		if e.Type == format.EventNavigation && e.Name == "top" && e.WallMS > since {
			address = e.URL
		}
	}
	if r := lastDocument(capture); address == "" && r != nil && r.StartWallMS > since {
		return r.URL
	}
	return address
}

// lastDocument returns the top frame's last request for a page, or nil.
func lastDocument(capture *replay.Capture) *replay.Resource {
	for _, r := range slices.Backward(capture.Resources()) {
		if r.Type == "document" && r.TopFrame {
			return &r
		}
	}
	return nil
}
