package htmlreport

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/result/review"
	"github.com/pagereel/pagereel/labels"
)

// The types of this file are the page's data; page/report.d.ts mirrors them.

type data struct {
	Run          string         `json:"run"`
	Facts        []string       `json:"facts"`
	Notices      []string       `json:"notices"`
	Verdict      string         `json:"verdict"`
	OK           bool           `json:"ok"`
	ComparedWith string         `json:"comparedWith"`
	Entries      []entry        `json:"entries"`
	Labels       []labels.Label `json:"labels"`
	Coverage     coverage       `json:"coverage"`
	Walks        []walk         `json:"walks"`
	Images       []string       `json:"images"`
}

type entry struct {
	Kind      string        `json:"kind"`
	Severity  string        `json:"severity"`
	Status    review.Status `json:"status"`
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
	Pages  []pageRow         `json:"pages"`
	Checks []review.Coverage `json:"checks"`
	Held   []string          `json:"held"`
	Sent   []string          `json:"sent"`
}

type pageRow struct {
	Page        string `json:"page"`
	Profile     string `json:"profile"`
	Findings    int    `json:"findings"`
	Gaps        string `json:"gaps"`
	NotMeasured string `json:"notMeasured"`
}

type walk struct {
	Title  string   `json:"title"`
	Gaps   []string `json:"gaps"`
	States []state  `json:"states"`
	Edges  []edge   `json:"edges"`
}

type state struct {
	Route string  `json:"route"`
	Title string  `json:"title"`
	Depth int     `json:"depth"`
	Shots *[]shot `json:"shots"`
}

type edge struct {
	From     int     `json:"from"`
	To       int     `json:"to"`
	Control  string  `json:"control"`
	Outcome  string  `json:"outcome"`
	Detail   string  `json:"detail"`
	Broken   bool    `json:"broken"`
	Inferred bool    `json:"inferred"`
	Shots    *[]shot `json:"shots"`
}

// list keeps an empty slice from becoming JSON's null.
func list[T any](items []T) []T { return append([]T{}, items...) }

func build(run *review.Run, known *labels.Set) data {
	var album album
	page := data{
		Run: run.ID, Verdict: run.Verdict, OK: run.OK, ComparedWith: run.ComparedWith,
		Entries: []entry{}, Walks: []walk{}, Coverage: coverageOf(run), Labels: list(known.All()),
	}
	for _, group := range review.Group(slices.Concat(run.Findings, run.Fixed)) {
		page.Entries = append(page.Entries, entryOf(group, &album))
	}
	for _, w := range run.Walks {
		page.Walks = append(page.Walks, walkOf(w, &album))
	}
	troubles := album.develop()
	page.Images = list(album.images)
	page.Facts = []string{"Run " + run.ID, run.StartedAt.UTC().Format("2 Jan 2006, 15:04 MST"), "pagereel " + run.Version}
	page.Notices = list(slices.Concat(run.Problems, run.Notices, troubles))
	if run.LeftOut != "" {
		page.Notices = append(page.Notices, run.LeftOut)
	}
	return page
}

func entryOf(group []review.Finding, album *album) entry {
	f := group[0]
	e := entry{
		Kind: f.Kind, Severity: f.Severity, Status: f.Status, Selector: f.Selector, Target: f.Target, Message: f.Message,
		Elements: f.Elements, Measured: list(f.Measured), Threshold: f.Threshold, Rule: f.Rule, Fix: f.Fix, Advice: f.Advice,
		Command: f.Command, Shots: album.order(f.Shots, closeUp),
	}
	for _, f := range group {
		e.Places = append(e.Places, place{f.Page, f.Profile, f.Selector, f.Note})
	}
	return e
}

func coverageOf(run *review.Run) coverage {
	found := map[[2]string]int{}
	for _, f := range run.Findings {
		found[[2]string{f.View, f.Profile}]++
	}
	held, sent := safety.Lines(run.Writes)
	c := coverage{Pages: []pageRow{}, Checks: run.Coverage(), Held: list(held), Sent: list(sent)}
	for _, v := range run.Views {
		c.Pages = append(c.Pages, pageRow{v.Page, v.Profile, found[[2]string{v.Page, v.Profile}], strings.Join(v.Gaps, ", "), v.NotMeasured})
	}
	return c
}

func walkOf(w review.Walk, album *album) walk {
	out := walk{Title: w.Title, Gaps: list(w.Gaps), States: []state{}, Edges: []edge{}}
	for _, s := range w.States {
		out.States = append(out.States, state{s.Route, s.Title, s.Depth, album.order(s.Shots, overview)})
	}
	for _, e := range w.Edges {
		out.Edges = append(out.Edges, edge{e.From, e.To, e.Control, e.Outcome, e.Detail, e.Broken, e.Inferred, album.order(e.Shots, overview)})
	}
	return out
}
