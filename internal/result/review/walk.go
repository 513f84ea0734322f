package review

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/result/verdict"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
	"github.com/pagereel/pagereel/replay"
)

// addWalk adds a walk's graph, its broken controls and its visual findings to
// the run, whose last view is the walk's, and to the capture's place in the result.
func (c collector) addWalk(run *Run, reader *format.Reader, analyzed *verdict.Capture) error {
	g, err := graph.FromCapture(reader)
	if err != nil {
		return err
	}
	capture, err := replay.Open(c.Dir)
	if err != nil {
		return err
	}
	g.SetAnalysis(c.Findings, c.NotMeasured)
	judged := graph.Judge(g, verdict.FailOn(run.FailOn).Fails)
	pictures := walkPictures{g, capture, c.Dir}

	analyzed.Findings = nil
	for _, f := range judged.Findings {
		broken := c.brokenControl(g, f, pictures)
		run.Findings, analyzed.Findings = append(run.Findings, broken), append(analyzed.Findings, broken.listed(f.Selector, f.Control))
	}
	for _, f := range g.Visual {
		// Steps came from JSON, so they go back to it.
		steps, _ := json.Marshal(f.Steps)
		run.Findings, analyzed.Findings = append(run.Findings, c.finding(f.Finding, steps)), append(analyzed.Findings, f.Finding)
	}
	view := &run.Views[len(run.Views)-1]
	analyzed.NotMeasured = strings.Join(judged.Unseen, "; ")
	view.NotMeasured, view.Tried = analyzed.NotMeasured, tried(g)
	for _, kind := range []string{walk.Error, walk.NoEffect} {
		check := Check{Kind: kind, Status: "clean", Judged: judged.Coverage.Walked}
		if slices.ContainsFunc(judged.Findings, func(f graph.Finding) bool { return f.Severity == kind }) {
			check.Status = "findings"
		} else if check.Judged == 0 {
			check.Status = "abstained"
		}
		view.Checks = append(view.Checks, check)
	}

	w := pictures.walk()
	w.Title = fmt.Sprintf("%s: %s, %s", c.URL, verdict.Count(len(w.States), "state"), verdict.Count(judged.Coverage.Walked, "action"))
	w.Gaps, w.Verdict, w.sentence, w.graph = walkGaps(judged.Coverage), judged, judged.Verdict.Verdict, g
	run.Walks, run.Problems = append(run.Walks, w), append(run.Problems, judged.Unmet...)
	run.result.Unmet = append(run.result.Unmet, judged.Unmet...)
	return nil
}

// tried returns the controls that a walk tried, or nil if it got to all that it found.
func tried(g *graph.Graph) map[string]bool {
	if g.Coverage.LimitHit == nil && !slices.ContainsFunc(g.Coverage.Skipped, func(s graph.Skip) bool { return walk.RanOut(s.Reason) }) {
		return nil
	}
	controls := map[string]bool{}
	for _, edge := range g.Edges {
		controls[edge.Action.Describe()] = true
	}
	for _, skip := range g.Coverage.Skipped {
		if walk.RanOut(skip.Reason) {
			// One of that name is left, and may be the broken one.
			delete(controls, skip.Label)
		}
	}
	return controls
}

// listed gives a walk's finding the shape of a check's, for the document that lists both.
func (f Finding) listed(selector, target string) analyze.Finding {
	return analyze.Finding{
		ID: f.ID, Kind: f.Kind, Severity: analyze.Severity(f.Severity), URL: f.URL, Profile: f.Profile, Capture: f.capture,
		Selector: selector, Elements: []string{selector}, Count: 1, Target: target, Message: f.Message,
		Measured: map[string]any{}, Basis: "measured", State: "rest",
	}
}

func (c collector) brokenControl(g *graph.Graph, f graph.Finding, pictures walkPictures) Finding {
	var path []string
	for _, action := range slices.Concat(g.Nodes[f.Node].Path, f.Edge.Menu, []graph.Action{f.Edge.Action}) {
		path = append(path, action.Describe())
	}
	words := slices.Concat([]string{"pagereel", "walk", cmp.Or(c.Target, c.URL), "--out", "reproduced.json"}, c.access())
	if g.Config.FillForms {
		words = append(words, "--fill-forms")
	}
	for _, field := range g.Config.Fields {
		words = append(words, "--field", field.Selector+"="+cmp.Or(field.Value, "VALUE"))
	}
	for _, rule := range g.Config.FailRequests {
		words = append(words, "--fail-requests", rule)
	}
	return Finding{
		ID: f.ID, Kind: f.Severity, Severity: string(graph.SeverityOf(f.Severity)), capture: c.ID,
		View: c.page(c.URL), Page: c.page(f.URL), URL: f.URL, Profile: c.Profile,
		Selector: f.Control, Target: f.Selector, Elements: 1, Message: f.Control + ": " + f.Detail,
		Advice: "To see it by hand, open the entry page and use " + strings.Join(path, ", then ") + ".", Command: shell(words...),
		Shots: pictures.of(f.Edge.Visit, f.Edge.Action.Name, c.page(f.URL)+", before the action"),
	}
}

func walkGaps(coverage graph.CoverageSummary) (gaps []string) {
	for _, skip := range coverage.Skipped {
		gaps = append(gaps, strings.TrimSuffix(fmt.Sprintf("%s skipped as %s: %s", verdict.Count(skip.Count, "control"), skip.Reason, strings.Join(skip.Examples, "; ")), ": "))
	}
	for _, limit := range coverage.LimitsHit {
		gaps = append(gaps, "the walk reached a limit: "+limit)
	}
	return gaps
}

// AddRegressions adds what a walk lost since an earlier one and no finding
// shows: controls, states, answers and content that are gone. Runs that are not one walk each are left alone.
func (r *Run) AddRegressions(earlier *Run) {
	if len(r.Walks) != 1 || len(earlier.Walks) != 1 || len(r.Views) != 1 {
		return
	}
	diff := graph.JudgeDiff(earlier.Walks[0].graph, r.Walks[0].graph, verdict.FailOn(r.FailOn).Fails)
	r.Walks[0].sentence, r.Notices = diff.Verdict.Verdict, append(r.Notices, diff.ConfigWarnings...)
	view := &r.Views[0]
	gone := Check{Kind: graph.Gone, Status: "clean", Judged: len(earlier.Walks[0].Edges)}
	for _, change := range diff.Regressions {
		needsBoth := change.Kind == graph.FailedRequest || change.Kind == graph.BrokenScreen
		if !needsBoth && (change.Outcome == walk.NoEffect || change.Outcome == walk.Error) {
			continue
		}
		gone.Status = "findings"
		f := Finding{
			ID: fmt.Sprintf("%.6x", sha256.Sum256([]byte(change.Summary))), Kind: graph.Gone, Severity: string(analyze.High), Status: New,
			View: view.Page, Page: view.Page, Profile: view.Profile, Target: change.Summary, Elements: 1, Message: cmp.Or(change.Detail, change.Summary),
		}
		r.Findings = append(r.Findings, f)
		r.result.Captures[0].Findings = append(r.result.Captures[0].Findings, f.listed("", change.Summary))
	}
	view.Checks = append(view.Checks, gone)
}

// walkPictures finds the screenshots of a walk, which has one for each state and menu.
type walkPictures struct {
	graph   *graph.Graph
	capture *replay.Capture
	dir     string
}

func (p walkPictures) walk() (w Walk) {
	index := map[string]int{}
	for i, node := range p.graph.States() {
		index[node.ID] = i
		w.States = append(w.States, State{node.Fingerprint.Route, node.Title, len(node.Path), p.of(node.Visit, "", node.Describe())})
	}
	for _, e := range p.graph.Edges {
		edge := Edge{
			From: index[e.From], To: -1, Control: e.Action.Describe(), Outcome: e.Outcome.Kind,
			Detail: cmp.Or(e.Outcome.Note, strings.Join(slices.Concat(e.Outcome.HTTPErrors, e.Outcome.ConsoleErrors), "; ")),
			Broken: e.Outcome.Broken(), Inferred: e.InferredFrom != "",
		}
		before, after := e.Visit, e.VisitAfter
		if edge.Inferred {
			before = p.graph.Nodes[e.From].Visit
		}
		if e.To != nil && p.graph.Nodes[*e.To] != nil {
			if edge.To = index[*e.To]; after == walk.None && *e.To != e.From {
				after = p.graph.Nodes[*e.To].Visit
			}
		}
		edge.Shots = slices.Concat(p.of(before, e.Action.Name, "Before"), p.of(after, "", "After"))
		w.Edges = append(w.Edges, edge)
	}
	return w
}

// of returns a visit's first picture, with the control of the given name outlined if only one has it.
func (p walkPictures) of(visit int32, control, caption string) []Shot {
	for _, v := range p.capture.Visits() {
		if v.ID != visit {
			continue
		}
		for _, snapshot := range v.Snapshots {
			if snapshot.Pictured {
				return []Shot{{Capture: p.dir, Snapshot: snapshot.ID, Rect: locate(snapshot, control), Caption: caption}}
			}
		}
	}
	return nil
}

func locate(snapshot *replay.Snapshot, name string) (found *replay.Rect) {
	if name == "" {
		return nil
	}
	for n := range snapshot.Elements() {
		if n.Box() != nil && analyze.Interactive(n) && analyze.Name(n) == name {
			if found != nil {
				return nil
			}
			rect := n.ViewportRect()
			found = &rect
		}
	}
	return found
}
