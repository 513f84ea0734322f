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
	Depth int     `json:"depth"`
	Shots *[]shot `json:"shots"`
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
	Shots    *[]shot `json:"shots"`
}

func mapOf(w *result.Walk, album *album) walkMap {
	g := w.Graph
	out := walkMap{
		Title: fmt.Sprintf("%s: %s, %s", w.View.URL, words.Count(len(g.Nodes), "state"), words.Count(g.Coverage.EdgesWalked, "action")),
		Gaps:  w.Gaps(), States: []state{}, Edges: []edge{},
	}
	index := map[string]int{}
	for i, node := range g.States() {
		index[node.ID] = i
		shots := album.order(w.View.Dir, overview, ofVisit(node.Visit, "", node.Describe()))
		out.States = append(out.States, state{node.Fingerprint.Route, node.Title, len(node.Path), shots})
	}
	for _, e := range g.Edges {
		drawn := edge{
			From: index[e.From], To: -1, Control: e.Action.Describe(), Outcome: e.Outcome.Kind,
			Detail: cmp.Or(e.Outcome.Note, strings.Join(slices.Concat(e.Outcome.HTTPErrors, e.Outcome.ConsoleErrors), "; ")),
			Broken: e.Outcome.Broken(), Inferred: e.InferredFrom != "", Shots: album.order(w.View.Dir, overview, beforeAndAfter(g, e)...),
		}
		if e.To != nil && g.Nodes[*e.To] != nil {
			drawn.To = index[*e.To]
		}
		out.Edges = append(out.Edges, drawn)
	}
	return out
}

func beforeAndAfter(g *graph.Graph, e *graph.Edge) []moment {
	before, after := e.Visit, e.VisitAfter
	if e.InferredFrom != "" {
		before = g.Nodes[e.From].Visit
	}
	if after == walk.None && e.To != nil && *e.To != e.From && g.Nodes[*e.To] != nil {
		after = g.Nodes[*e.To].Visit
	}
	moments := []moment{ofVisit(before, e.Action.Name, "Before")}
	if after != walk.None {
		moments = append(moments, ofVisit(after, "", "After"))
	}
	return moments
}
