package htmlreport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

type walkMap struct {
	Title  string   `json:"title"`
	Gaps   []string `json:"gaps"`
	States []state  `json:"states"`
	Edges  []edge   `json:"edges"`
}

type state struct {
	Route string `json:"route"`
	Title string `json:"title"`
	// Depth is the number of actions that lead to it from the entry page.
	Depth int   `json:"depth"`
	Shot  *shot `json:"shot"`
}

// stateLink indexes the walks, and the states of that walk.
type stateLink struct {
	Walk  int `json:"walk"`
	State int `json:"state"`
}

type edge struct {
	// From and To index the states; To is -1 for none.
	From     int     `json:"from"`
	To       int     `json:"to"`
	Control  string  `json:"control"`
	Outcome  string  `json:"outcome"`
	Detail   string  `json:"detail"`
	Broken   bool    `json:"broken"`
	Inferred bool    `json:"inferred"`
	Shots    []*shot `json:"shots"`
}

func mapOf(w *result.Walk, album *album) walkMap {
	g := w.Graph
	out := walkMap{
		Title: fmt.Sprintf("%s: %s, %s", w.View.URL, words.Count(len(g.Nodes), "state"), words.Count(g.Coverage.EdgesWalked, "action")),
		Gaps:  w.Gaps(), States: []state{}, Edges: []edge{},
	}
	if n := g.Coverage.EdgesInferred; n > 0 {
		out.Title += fmt.Sprintf(" and %d more inferred", n)
	}
	index := stateIndex(g)
	for _, node := range g.States() {
		shot := album.order(w.View.Dir, essential, ofVisit(node.Visit, nil, node.Describe()))
		out.States = append(out.States, state{node.Fingerprint.Route, node.Title, len(node.Path), shot})
	}
	for _, e := range g.Edges {
		drawn := edge{
			From: index[e.From], To: -1, Control: e.Action.Describe(), Outcome: e.Outcome.Kind,
			Detail: cmp.Or(e.Outcome.Note, strings.Join(slices.Concat(e.Outcome.HTTPErrors, e.Outcome.ConsoleErrors), "; ")),
			Broken: e.Outcome.Broken(), Inferred: e.InferredFrom != "", Shots: []*shot{},
		}
		for _, m := range beforeAndAfter(g, e) {
			if shot := album.order(w.View.Dir, essential, m); shot != nil {
				drawn.Shots = append(drawn.Shots, shot)
			}
		}
		if e.To != nil && g.Nodes[*e.To] != nil {
			drawn.To = index[*e.To]
		}
		out.Edges = append(out.Edges, drawn)
	}
	return out
}

// stateIndex numbers a graph's states as its map does.
func stateIndex(g *graph.Graph) map[string]int {
	index := map[string]int{}
	for i, node := range g.States() {
		index[node.ID] = i
	}
	return index
}

// statesOf returns the states that show a finding of one of the walks.
func statesOf(f result.Entry, walks []*result.Walk) (links []stateLink) {
	at := slices.IndexFunc(walks, func(w *result.Walk) bool { return w.View == f.View })
	if at < 0 || f.Change != nil {
		return nil
	}
	g := walks[at].Graph
	ids := []string{g.Visits[f.Visit].State}
	if f.Control != nil {
		ids = append([]string{f.Control.From}, f.Control.AlsoIn...)
	}
	for i, node := range g.States() {
		if slices.Contains(ids, node.ID) {
			links = append(links, stateLink{at, i})
		}
	}
	return links
}

func beforeAndAfter(g *graph.Graph, e *graph.Edge) []moment {
	before, after := e.Visit, e.VisitAfter
	if e.InferredFrom != "" {
		before = g.Nodes[e.From].Visit
	}
	if after == walk.None && e.To != nil && *e.To != e.From && g.Nodes[*e.To] != nil {
		after = g.Nodes[*e.To].Visit
	}
	moments := []moment{ofVisit(before, &e.Action, "Before")}
	if after != walk.None {
		moments = append(moments, ofVisit(after, nil, "After"))
	}
	return moments
}
