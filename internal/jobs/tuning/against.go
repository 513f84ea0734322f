// Package tuning shows what a changed check or threshold does to old captures.
package tuning

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/jobs/sqlkit"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/queries"
)

// Trial is some stored captures, and how to judge them and the findings.
type Trial struct {
	Selections []pipeline.Selection
	Judging    pipeline.Judging
	Labels     *labels.Set
	// Gates is nil for the default gates.
	Gates []queries.Gate
}

// Stores returns the stores that hold the selections.
func Stores(selections []pipeline.Selection) (stores []string, _ error) {
	for _, selection := range selections {
		if selection.Run == nil || filepath.Base(filepath.Dir(absolute(selection.Run.Dir))) != "runs" {
			return nil, fmt.Errorf("%s is not in a store, so its analyses cannot be kept and compared; name a run", selection.Dirs[0])
		}
		if dir := filepath.Join(absolute(selection.Run.Dir), "..", ".."); !slices.Contains(stores, dir) {
			stores = append(stores, dir)
		}
	}
	return stores, nil
}

func absolute(path string) string {
	abs, _ := filepath.Abs(path)
	return cmp.Or(abs, path)
}

// analyze stores an analysis in each selected run and returns their ids.
func (t Trial) analyze(ctx context.Context, judging pipeline.Judging) (ids []string, err error) {
	judge, err := pipeline.NewJudge(judging)
	if err != nil {
		return nil, err
	}
	replayed, err := judge.Replay(ctx, t.Selections, true)
	if err != nil {
		return nil, err
	}
	for _, analysis := range replayed.Analyses {
		ids = append(ids, analysis.ID)
	}
	return ids, replayed.SaveErr
}

// open returns the views with findings and check_status showing the given analyses.
func (t Trial) open(ctx context.Context, analyses []string) (*queries.DB, error) {
	stores, err := Stores(t.Selections)
	if err != nil {
		return nil, err
	}
	options := queries.Options{Stores: stores, Analyses: analyses, Labels: t.Labels, Gates: t.Gates}
	for _, selection := range t.Selections {
		options.Runs = append(options.Runs, selection.Run.ID)
	}
	return queries.Open(ctx, options)
}

// Labelled is a row of the labelled_findings view.
type Labelled struct {
	ID       string `json:"id"`
	Capture  string `json:"capture"`
	Kind     string `json:"kind"`
	Page     string `json:"page"`
	Profile  string `json:"profile"`
	Selector string `json:"selector"`
	Message  string `json:"message"`
	Verdict  string `json:"verdict"`
}

// Standing is a gate's verdict on one kind.
type Standing struct {
	Gate    string   `json:"gate"`
	Kind    string   `json:"kind"`
	Verdict string   `json:"verdict"`
	Value   *float64 `json:"value"`
}

// Flip is a gate whose verdict changed.
type Flip struct {
	Before Standing `json:"before"`
	After  Standing `json:"after"`
}

// Comparison is the difference between two analyses, on the captures and checks that both have.
type Comparison struct {
	Before []string   `json:"against"`
	After  []string   `json:"analyses"`
	Gained []Labelled `json:"gained"`
	Lost   []Labelled `json:"lost"`
	Kept   int        `json:"unchanged"`
	Flips  []Flip     `json:"gatesFlipped"`
}

// side is what one analysis says.
type side struct {
	findings []Labelled
	gates    []Standing
	ran      map[[2]string]bool
	kinds    map[string]bool
}

// Against analyzes the captures and compares the result with an earlier
// analysis: "latest" for the latest full one, an id, or the start or end of one.
func (t Trial) Against(ctx context.Context, ref string) (*Comparison, error) {
	if _, err := Stores(t.Selections); err != nil {
		return nil, err
	}
	c := &Comparison{Gained: []Labelled{}, Lost: []Labelled{}, Flips: []Flip{}}
	for _, selection := range t.Selections {
		id, err := findAnalysis(selection.Run, ref)
		if err != nil {
			return nil, err
		}
		c.Before = append(c.Before, id)
	}
	var err error
	if c.After, err = t.analyze(ctx, t.Judging); err != nil {
		return nil, err
	}
	before, beforeErr := t.read(ctx, c.Before)
	after, afterErr := t.read(ctx, c.After)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return nil, err
	}
	c.Lost, _ = before.less(after)
	c.Gained, c.Kept = after.less(before)
	c.Flips = flips(before, after)
	return c, nil
}

func findAnalysis(run *store.Run, ref string) (string, error) {
	analyses, err := run.Analyses()
	var all, fitting []string
	for _, a := range analyses {
		all = append(all, a.ID)
		switch {
		case ref == "latest" && a.Full:
			fitting = []string{a.ID}
		case strings.HasPrefix(a.ID, ref) || strings.HasSuffix(a.ID, ref):
			fitting = append(fitting, a.ID)
		}
	}
	switch {
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) > 1:
		return "", fmt.Errorf("--against %s fits %d analyses of the run %s; give more of the id", ref, len(fitting), run.ID)
	case ref == "latest" || len(all) == 0:
		return "", errors.Join(err, fmt.Errorf("the run %s has no full analysis to compare with; make one with `pagereel replay %[1]s`", run.ID))
	}
	return "", errors.Join(err, fmt.Errorf("the run %s has no analysis %s; give \"latest\" or one of: %s", run.ID, ref, strings.Join(all[max(0, len(all)-5):], ", ")))
}

func (t Trial) read(ctx context.Context, analyses []string) (s side, err error) {
	db, err := t.open(ctx, analyses)
	if err != nil {
		return s, err
	}
	defer func() { _ = db.Close() }()
	// What the checks find during a walk takes no part in the metrics, but a change to it still shows.
	s.findings, err = sqlkit.Select[Labelled](ctx, db, `
		SELECT finding_id AS id, capture_id AS capture, f.kind, f.page, f.profile, f.selector, f.message, coalesce(l.verdict, 'unlabelled') AS verdict
		FROM findings f LEFT JOIN labelled_findings l USING (capture_id, finding_id)
		ORDER BY f.kind, f.page, f.profile, f.selector, capture_id`, nil)
	if err != nil {
		return s, err
	}
	if s.gates, err = sqlkit.Select[Standing](ctx, db, "FROM gate_verdicts", nil); err != nil {
		return s, err
	}
	ran, err := sqlkit.Select[Labelled](ctx, db, "SELECT capture_id AS capture, kind FROM check_status", nil)
	s.ran, s.kinds = map[[2]string]bool{}, map[string]bool{}
	for _, row := range ran {
		s.ran[[2]string{row.Capture, row.Kind}], s.kinds[row.Kind] = true, true
	}
	return s, err
}

// less returns the findings that other looked for and lacks, and counts those that it has too.
func (s side) less(other side) (only []Labelled, shared int) {
	has := map[[2]string]bool{}
	for _, f := range other.findings {
		has[[2]string{f.Capture, f.ID}] = true
	}
	only = []Labelled{}
	for _, f := range s.findings {
		if has[[2]string{f.Capture, f.ID}] {
			shared++
		} else if other.ran[[2]string{f.Capture, f.Kind}] {
			only = append(only, f)
		}
	}
	return only, shared
}

// flips leaves out a gate on a check that only one side ran, and one on all checks unless both ran the same number.
func flips(before, after side) []Flip {
	flipped := []Flip{}
	for _, now := range after.gates {
		comparable := before.kinds[now.Kind] && after.kinds[now.Kind] || now.Kind == "" && len(before.kinds) == len(after.kinds)
		i := slices.IndexFunc(before.gates, func(was Standing) bool { return was.Gate == now.Gate && was.Kind == now.Kind })
		if comparable && i >= 0 && before.gates[i].Verdict != now.Verdict {
			flipped = append(flipped, Flip{before.gates[i], now})
		}
	}
	return flipped
}

// Losses counts the gates that passed and no longer do, the false reports gained and the true ones lost.
func (c *Comparison) Losses() int {
	return count(c.Flips, func(f Flip) bool { return f.Before.Verdict == "pass" }) +
		count(c.Gained, func(f Labelled) bool { return f.Verdict == "false" }) +
		count(c.Lost, func(f Labelled) bool { return f.Verdict == "real" || f.Verdict == "planted" })
}

func count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}
