package htmlreport

import (
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/labels"
)

// The types of this file, changes.go and walk.go are the page's data; page/report.d.ts mirrors them.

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

type entry struct {
	Kind      string        `json:"kind"`
	Severity  string        `json:"severity"`
	Status    result.Status `json:"status"`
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
	Shots     *[]shot       `json:"shots"`
	Places    []place       `json:"places"`
}

type place struct {
	Page     string `json:"page"`
	Profile  string `json:"profile"`
	Selector string `json:"selector"`
	Note     string `json:"note"`
}

type coverage struct {
	Pages  []pageRow  `json:"pages"`
	Checks []checkRow `json:"checks"`
	Held   []string   `json:"held"`
	Sent   []string   `json:"sent"`
}

type pageRow struct {
	Page        string `json:"page"`
	Profile     string `json:"profile"`
	Findings    int    `json:"findings"`
	Gaps        string `json:"gaps"`
	NotMeasured string `json:"notMeasured"`
}

type checkRow struct {
	Kind      string   `json:"kind"`
	Findings  int      `json:"findings"`
	Judged    int      `json:"judged"`
	Abstained int      `json:"abstained"`
	Gaps      []string `json:"gaps"`
}

// list keeps an empty slice from becoming JSON's null.
func list[T any](items []T) []T { return append([]T{}, items...) }

func build(run *result.Run) data {
	var album album
	page := data{
		Run: run.Name, Verdict: run.Verdict(), OK: run.Code().OK(), ComparedWith: run.ComparedWith,
		Entries: []entry{}, Walks: []walkMap{}, Coverage: coverageOf(run), Labels: list(run.Labels.All()), Comparison: comparisonOf(run, &album),
	}
	for _, group := range result.Group(slices.Concat(run.Findings, run.Fixed)) {
		page.Entries = append(page.Entries, entryOf(group, &album))
	}
	for _, w := range run.Walks {
		page.Walks = append(page.Walks, mapOf(w, &album))
	}
	troubles := album.develop()
	page.Images = list(album.images)
	page.Facts = []string{"Run " + run.Name, run.StartedAt.UTC().Format("2 Jan 2006, 15:04 MST"), "pagereel " + version.Number}
	if c := run.Comparison; c != nil {
		page.Facts[0] = c.Before.Name + " → " + c.After.Name
	}
	page.Notices = list(slices.Concat(run.Problems(), run.Notices, troubles))
	if leftOut := run.LeftOutNotice(); leftOut != "" {
		page.Notices = append(page.Notices, leftOut)
	}
	return page
}

func entryOf(group []result.Entry, album *album) entry {
	f := group[0]
	e := entry{
		Kind: f.Kind, Severity: string(f.Severity), Status: f.Status, Selector: f.Element(), Target: f.Description(), Message: f.Message,
		Elements: f.Count, Measured: f.Measurements(), Threshold: f.Limit(), Rule: f.LikelyRule(), Fix: f.Fix(), Advice: f.Advice(),
		Command: f.Command, Shots: album.order(f.View.Dir, closeUp, momentsOf(f)...),
	}
	for _, f := range group {
		e.Places = append(e.Places, place{f.Page, f.Profile, f.Element(), f.Note})
	}
	return e
}

func coverageOf(run *result.Run) coverage {
	onView, ofKind, totals := map[*result.View]int{}, map[string]int{}, run.Totals()
	for kind := range totals {
		ofKind[kind] = 0
	}
	for _, f := range run.Findings {
		onView[f.View]++
		ofKind[f.Kind]++
	}
	held, sent := safety.Lines(run.Writes())
	c := coverage{Pages: []pageRow{}, Checks: []checkRow{}, Held: list(held), Sent: list(sent)}
	for _, v := range run.Views {
		c.Pages = append(c.Pages, pageRow{v.Page, v.Profile, onView[v], strings.Join(v.Gaps, ", "), v.NotMeasured})
	}
	for _, kind := range slices.Sorted(maps.Keys(ofKind)) {
		sum := totals[kind]
		c.Checks = append(c.Checks, checkRow{kind, ofKind[kind], sum.Judged, sum.Abstained, sum.Gaps()})
	}
	return c
}
