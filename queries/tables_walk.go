package queries

import (
	"fmt"
	"math"
	"os"
	"sync"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

func walkTables() []*table {
	return []*table{
		evidence("walk_views", walk.Views),
		evidence("walk_controls", walk.Controls),
		evidence("walk_steps", walk.Steps),
		evidence("walk_changes", walk.Changes),
		fromGraph("walks", "One row for each walk, with what it covered.", walkRows),
		fromGraph("states", "The screens that each walk reached.", stateRows),
		fromGraph("edges", "Each control that a walk tried, and what it did.", edgeRows),
		fromGraph("walk_skips", "Each control that a walk found and did not try.", skipRows),
		fromGraph("walk_findings", "The controls that do nothing or fail, each once. What the checks found during a walk is in findings.", brokenControlRows),
	}
}

// buildStamp tells builds apart. A graph is a verdict, so it is made again when the classifier may have changed.
var buildStamp = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})

// classified is a walk's graph, and the key in label files of any address in it.
type classified struct {
	*graph.Graph
	page func(url string) string
}

func fromGraph[R any](name, doc string, rows func(classified) []R) *table {
	t := fromCapture[R](name, doc, nil)
	t.units = func(r *run) ([]cache.Unit, error) {
		if r.Kind != format.KindWalk && r.stamp() == "" {
			return nil, nil
		}
		return r.eachCapture(r.stamp()+buildStamp(), func(capture *format.Reader) (cache.Rows, error) {
			m := capture.Manifest
			subjects, err := r.subjects()
			if err != nil || m.Kind != format.KindWalk || m.NotMeasured != "" {
				return rowsOf([]R{}), err
			}
			g, err := graph.FromCapture(capture)
			if err != nil {
				return nil, err
			}
			return rowsOf(rows(classified{g, func(url string) string { return labels.PageKey(subjects[m.ID].Source, url) }}), m.ID), nil
		})
	}
	return t
}

type walkRow struct {
	States   int32    `col:"states" doc:"Screens reached."`
	Walked   int32    `col:"walked" doc:"Controls that were really tried."`
	Inferred int32    `col:"inferred" doc:"Shared controls that were tried in another state."`
	Usable   int32    `col:"usable" doc:"Controls that could have been tried: not text fields, nor disabled, dangerous or external ones."`
	Limits   []string `col:"limits_hit" doc:"The budgets that ran out."`
	Partial  string   `col:"partial" doc:"Why the walk ended early; empty when it did not."`
}

func walkRows(g classified) []walkRow {
	c := g.Coverage
	row := walkRow{States: int32(c.StatesFound), Walked: int32(c.EdgesWalked), Inferred: int32(c.EdgesInferred), Limits: c.LimitsHit, Partial: g.Partial}
	if share := c.Share(); share > 0 {
		row.Usable = int32(math.Round(float64(row.Walked+row.Inferred) / share))
	}
	return []walkRow{row}
}

type stateRow struct {
	ID       string `col:"state_id" doc:"The state."`
	Route    string `col:"route" doc:"Its route."`
	URL      string `col:"url" doc:"Its address."`
	Page     string `col:"page" doc:"The page's key in label files."`
	Title    string `col:"title" doc:"The document's title."`
	Depth    int32  `col:"depth" doc:"Actions that lead to it from the entry page."`
	Controls int32  `col:"controls" doc:"Controls that a user could reach in it."`
	Visit    int32  `col:"visit_id,null" doc:"The visit that holds its snapshots."`
}

func stateRows(g classified) (rows []stateRow) {
	for _, s := range g.States() {
		rows = append(rows, stateRow{s.ID, s.Fingerprint.Route, s.URL, g.page(s.URL), s.Title, int32(len(s.Path)), int32(s.InteractiveCount), s.Visit})
	}
	return rows
}

type edgeRow struct {
	From         string `col:"from_state_id" doc:"The state in which the control was used."`
	To           string `col:"to_state_id" doc:"The state that it led to; empty when nothing visible changed, or the walk did not go in."`
	Action       string `col:"action" doc:"click, select, fill, enter or hover."`
	Control      string `col:"control" doc:"The control, as the walk prints it."`
	Role         string `col:"role" doc:"Its role."`
	Name         string `col:"name" doc:"Its name."`
	Selector     string `col:"selector" doc:"Finds it again."`
	Outcome      string `col:"outcome" doc:"navigated, state-changed, network-only, no-effect or error."`
	Broken       bool   `col:"broken" doc:"The outcome is a fault: an error, or no effect without a good reason."`
	Note         string `col:"note" doc:"What was seen."`
	InferredFrom string `col:"inferred_from_state_id" doc:"The state in which the same shared control was tried in its place; empty for a real action."`
	Step         int32  `col:"step_id,null" doc:"Its row in walk_steps."`
	ActionID     int32  `col:"action_id,null" doc:"Its row in actions."`
}

func edgeRows(g classified) (rows []edgeRow) {
	for _, e := range g.Edges {
		a, to := e.Action, ""
		if e.To != nil {
			to = *e.To
		}
		rows = append(rows, edgeRow{e.From, to, a.Kind, a.Describe(), a.Role, a.Name, a.Selector.Value,
			e.Outcome.Kind, e.Outcome.Broken(), e.Outcome.Note, e.InferredFrom, e.Step, e.ActionID})
	}
	return rows
}

type skipRow struct {
	State   string `col:"state_id" doc:"The state."`
	Control string `col:"control" doc:"The control, as the walk prints it."`
	Reason  string `col:"reason" doc:"Why it was skipped."`
	Detail  string `col:"detail" doc:"More about why."`
}

func skipRows(g classified) (rows []skipRow) {
	for _, skip := range g.Coverage.Skipped {
		rows = append(rows, skipRow{skip.NodeID, skip.Label, skip.Reason, skip.Detail})
	}
	return rows
}

type brokenControlRow struct {
	Kind     string `col:"kind" doc:"no-effect or error."`
	Control  string `col:"control" doc:"The control, as the walk prints it."`
	Selector string `col:"selector" doc:"Finds it again."`
	URL      string `col:"url" doc:"The address of its state."`
	Page     string `col:"page" doc:"The page's key in label files."`
	Message  string `col:"message" doc:"What was seen."`
	State    string `col:"state_id" doc:"The state."`
	Visit    int32  `col:"visit_id,null" doc:"The visit that shows the page before the action."`
	ID       string `col:"finding_id" doc:"The same for one control and outcome in every run."`
}

func brokenControlRows(g classified) (rows []brokenControlRow) {
	for _, c := range g.BrokenControls() {
		rows = append(rows, brokenControlRow{
			Kind: c.Outcome.Kind, Control: c.Action.Describe(), Selector: c.Action.Selector.Value,
			URL: c.State.URL, Page: g.page(c.State.URL), Message: c.Outcome.Note, State: c.From, Visit: c.Visit, ID: c.ID,
		})
	}
	return rows
}
