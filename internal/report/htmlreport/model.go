package htmlreport

import (
	"slices"

	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/labels"
)

// The types of this file, changes.go, coverage.go and walk.go are the page's data; page/report.d.ts mirrors them.

type data struct {
	Run          string         `json:"run"`
	Facts        []string       `json:"facts"`
	Notices      []string       `json:"notices"`
	Verdict      string         `json:"verdict"`
	OK           bool           `json:"ok"`
	ComparedWith string         `json:"comparedWith"`
	Comparison   *comparison    `json:"comparison"`
	Entries      []entry        `json:"entries"`
	Labels       []labels.Label `json:"labels"`
	Coverage     coverage       `json:"coverage"`
	Walks        []walkMap      `json:"walks"`
	Images       []string       `json:"images"`
}

// entry is a fault. Its status is that of its first place, which stands for it.
type entry struct {
	Kind   string        `json:"kind"`
	Status result.Status `json:"status"`
	Places []place       `json:"places"`
}

// place is one finding of a fault.
type place struct {
	Page      string        `json:"page"`
	Profile   string        `json:"profile"`
	Severity  string        `json:"severity"`
	Status    result.Status `json:"status"`
	Note      string        `json:"note"`
	Selector  string        `json:"selector"`
	Target    string        `json:"target"`
	Message   string        `json:"message"`
	Elements  int           `json:"elements"`
	Measured  []string      `json:"measured"`
	Threshold string        `json:"threshold"`
	Rule      string        `json:"rule"`
	Fix       string        `json:"fix"`
	Advice    string        `json:"advice"`
	Command   string        `json:"command"`
	Shot      *shot         `json:"shot"`
	States    []stateLink   `json:"states"`
}

// list keeps an empty slice from becoming JSON's null.
func list[T any](items []T) []T { return append([]T{}, items...) }

func build(run *result.Run) data {
	var album album
	page := data{
		Run: run.Name, Verdict: run.Verdict(), OK: run.Code().OK(), ComparedWith: run.ComparedWith,
		Entries: []entry{}, Walks: []walkMap{}, Labels: list(run.Labels.All()), Comparison: comparisonOf(run, &album),
	}
	faults := result.Group(run.Findings)
	for _, fault := range slices.Concat(faults, result.Group(run.Fixed)) {
		page.Entries = append(page.Entries, entryOf(fault, run.Walks, &album))
	}
	page.Coverage = coverageOf(run, faults, &album)
	for _, w := range run.Walks {
		page.Walks = append(page.Walks, mapOf(w, &album))
	}
	troubles := album.develop()
	page.Images = list(album.images)
	page.Facts = []string{"Run " + run.Name, run.StartedAt.UTC().Format("2 Jan 2006, 15:04 MST"), "pagereel " + version.Number}
	if c := run.Comparison; c != nil {
		page.Facts[0] = c.Before.Name + " → " + c.After.Name
	}
	page.Notices = list(slices.Concat(run.Problems(), run.Notices, troubles, run.LeftOutNotices()))
	return page
}

func entryOf(fault []result.Entry, walks []*result.Walk, album *album) entry {
	e, seen := entry{Kind: fault[0].Kind, Status: fault[0].Status}, profilesSeen{}
	for _, f := range fault {
		p := place{
			Page: f.Page, Profile: f.Profile, Severity: string(f.Severity), Status: f.Status, Note: f.Note,
			Selector: f.Element(), Target: f.Description(), Message: f.Message, Elements: f.Count, Measured: f.Measurements(),
			Threshold: f.Limit(), Rule: f.LikelyRule(), Fix: f.Fix(), Advice: f.Advice(), Command: f.Command, States: list(statesOf(f, walks)),
		}
		if f.Change == nil {
			p.Shot = album.order(f.View.Dir, seen.need(f.Profile), ofFinding(f))
		}
		e.Places = append(e.Places, p)
	}
	return e
}
