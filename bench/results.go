package bench

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/rowfmt"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/jobs/sqlkit"
	"github.com/pagereel/pagereel/queries"
)

// Results is what a bench measured. Its JSON is that of `pagereel bench --json`.
type Results struct {
	Tool    string `json:"tool"`
	Version string `json:"version"`
	Command string `json:"command"`
	// OK is true when every gate passed, and Verdict says so in a sentence.
	OK      bool   `json:"ok"`
	Verdict string `json:"verdict"`
	// Runs are the ids of the runs, and Analyses the id of the analysis that was made of each.
	Runs     []string `json:"runs"`
	Analyses []string `json:"analyses"`
	// When, and at which commit of the working folder, the runs were recorded and analysed.
	RecordedAt     time.Time `json:"recordedAt"`
	RecordedCommit string    `json:"recordedCommit"`
	AnalyzedAt     time.Time `json:"analyzedAt"`
	AnalyzedCommit string    `json:"analyzedCommit"`
	// Changed lists the settings that were not the default ones, and what was ignored.
	Changed []string `json:"changedSettings,omitempty"`
	// Machine, Browser, Jobs and Seed say how the runs were recorded.
	Machine string `json:"machine"`
	Browser string `json:"browser"`
	Jobs    int    `json:"jobs"`
	Seed    uint64 `json:"seed"`
	// Problems names what the figures lack, such as a damaged capture. Any of them fails the bench.
	Problems []string `json:"problems"`
	// Metrics holds the rows of each metric's view, as docs/sql.md describes them.
	Metrics map[string]json.RawMessage `json:"metrics"`
	// Warnings name labels and gates that match nothing, and look misspelt.
	Warnings []string `json:"warnings,omitempty"`
	// LabelsDigest changes with the labels that are in force.
	LabelsDigest string `json:"labelsDigest"`
	// Moved is nil when there is no earlier result.
	Moved *Movement `json:"moved,omitempty"`

	gates  []gateVerdict
	page   []byte
	charts map[string][]byte
}

type gateVerdict struct {
	Gate, Metric, Kind, Class, Verdict string
	Value                              *float64
	N                                  int
	MinN                               int `json:"min_n"`
}

const gatesView, figuresView, mistakesView = "gate_verdicts", "metrics", "mistakes"

var metricViews = []string{
	gatesView, "recall", "false_reports", "abstention", "walk_coverage", "capture_cost", "analysis_cost", "finding_counts",
	"opt_in_verdicts", "fix_success", "expectation_accuracy", "width_accuracy", "change_accuracy",
	"reported_accuracy", "site_false_reports", "total_false_reports", figuresView, mistakesView,
}

const minuteLayout = "2006-01-02 15:04 UTC"

// The page links to its charts by this name, until Write knows the real one.
const stemMark = "\x00stem\x00"

//go:embed *.md.tmpl
var templates embed.FS

// compute fills the results from the views.
func (r *Results) compute(ctx context.Context, db *queries.DB) (err error) {
	r.Metrics = map[string]json.RawMessage{}
	for _, view := range metricViews {
		var rows bytes.Buffer
		if err := db.Print(ctx, &rows, "json", "FROM "+view, nil); err != nil {
			return err
		}
		r.Metrics[view] = rows.Bytes()
	}
	facts, err := db.Query(ctx, `SELECT coalesce(mode(nullif(browser_version, '')), ''),
		(SELECT md5(coalesce(string_agg(concat_ws(' ', page, kind, selector, profile, verdict), '' ORDER BY page, kind, selector, profile), '')) FROM labels) FROM captures`, nil)
	var unmatched error
	r.Warnings, unmatched = db.Misspelt(ctx)
	if err = errors.Join(err, unmatched, json.Unmarshal(r.Metrics[gatesView], &r.gates)); err != nil {
		return err
	}
	r.Browser, r.LabelsDigest, r.Problems = fmt.Sprint(facts.Rows[0][0]), fmt.Sprint(facts.Rows[0][1]), append(r.Problems, db.Skipped()...)
	r.judge()
	if err := r.drawCharts(ctx, db); err != nil {
		return err
	}
	return r.renderPage(ctx, db)
}

func (r *Results) judge() {
	count := map[string]int{}
	for _, gate := range r.gates {
		count[gate.Verdict]++
	}
	r.OK = count["pass"] == len(r.gates) && len(r.Problems) == 0
	r.Verdict = fmt.Sprintf("Of %s, %d pass, %d fail and %d are inconclusive.", words.Count(len(r.gates), "gate verdict"), count["pass"], count["fail"], count["inconclusive"])
	if r.OK {
		r.Verdict = "Every gate passes."
	} else if len(r.Problems) > 0 {
		r.Verdict += " The figures are incomplete: " + r.Problems[0]
	}
}

func (r *Results) drawCharts(ctx context.Context, db *queries.DB) error {
	recall, err := sqlkit.Select[bar](ctx, db, `SELECT kind AS label, recall AS value, low, high, found || '/' || faults AS note
		FROM recall WHERE faults > 0 AND class = (SELECT max(class) FROM recall WHERE class IN ('case', 'planted'))`, nil)
	if err != nil {
		return err
	}
	cost, err := sqlkit.Select[bar](ctx, db, `SELECT kind AS label, p50_ms AS value, p50_ms AS low, p95_ms AS high, printf('%.2f to %.2f', p50_ms, p95_ms) AS note
		FROM analysis_cost WHERE kind <> 'all' AND role = (SELECT max(role) FROM analysis_cost)`, nil)
	slowest := 0.0
	for _, b := range cost {
		slowest = max(slowest, b.High)
	}
	r.charts = map[string][]byte{
		"recall": chart("Recall, with its 95% interval", recall, 1),
		"cost":   chart("Analysis of one page view in ms: median, and up to p95", cost, slowest),
	}
	return err
}

func (r *Results) renderPage(ctx context.Context, db *queries.DB) error {
	rows := func(query string) (string, error) {
		result, err := db.Query(ctx, query, nil)
		if err != nil || len(result.Rows) == 0 {
			return "", err
		}
		var table strings.Builder
		err = rowfmt.Print(&table, "markdown", result.Columns, result.Rows)
		return table.String(), err
	}
	page, err := template.New("results.md.tmpl").Funcs(template.FuncMap{
		"rows": rows,
		"table": func(query string) (string, error) {
			table, err := rows(query)
			if table == "" {
				table = "Not measured.\n"
			}
			return table, err
		},
		"text":   safetext.Markdown,
		"join":   strings.Join,
		"minute": func(at time.Time) string { return at.Format(minuteLayout) },
		"chart":  func(name string) string { return stemMark + "-" + name + ".svg" },
	}).ParseFS(templates, "*.md.tmpl")
	if err != nil {
		return err
	}
	var text bytes.Buffer
	err = page.Execute(&text, r)
	r.page = append(bytes.TrimSpace(text.Bytes()), '\n')
	return err
}

// Write saves the results as a Markdown page at path. The JSON and the two charts go beside it, under its name.
func (r *Results) Write(path string) error {
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	errs := []error{
		atomicfile.Write(path, bytes.ReplaceAll(r.page, []byte(stemMark), []byte(url.PathEscape(filepath.Base(stem))))),
		r.save(documentOf(path)),
	}
	for name, svg := range r.charts {
		errs = append(errs, atomicfile.Write(stem+"-"+name+".svg", svg))
	}
	return errors.Join(errs...)
}

// documentOf names the JSON that goes with a page.
func documentOf(page string) string { return strings.TrimSuffix(page, filepath.Ext(page)) + ".json" }

func (r *Results) save(path string) error {
	text, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(text, '\n'))
}

// Print writes the gates for a terminal: a line for each, and one for each kind that did not pass.
func (r *Results) Print(w io.Writer) error {
	var rows [][]any
	for start := 0; start < len(r.gates); {
		name, passed, unseen, end := r.gates[start].Gate, 0, 0, start
		for ; end < len(r.gates) && r.gates[end].Gate == name; end++ {
			switch g := r.gates[end]; {
			case g.Verdict == "pass":
				passed++
			case g.Value == nil:
				unseen++
			default:
				rows = append(rows, []any{name, g.Verdict, g.Kind, fmt.Sprintf("%.3g with n = %d (least n %d)", *g.Value, g.N, g.MinN)})
			}
		}
		if unseen > 0 {
			rows = append(rows, []any{name, "inconclusive", fmt.Sprintf("%d of %d", unseen, end-start), "no observations"})
		}
		if passed > 0 {
			rows = append(rows, []any{name, "pass", fmt.Sprintf("%d of %d", passed, end-start), ""})
		}
		start = end
	}
	if err := rowfmt.Print(w, "table", []string{"gate", "verdict", "kinds", "measured"}, rows); err != nil {
		return err
	}
	text := r.Moved.text() + safetext.Terminal(r.Verdict)
	if slices.ContainsFunc(r.gates, func(g gateVerdict) bool { return g.Verdict == "inconclusive" }) {
		text += "\nAn inconclusive gate needs more pages or faults of its kind and class. For gates that fit a smaller corpus, edit a copy of `pagereel bench --print-gates` and name it with --gates."
	}
	_, err := fmt.Fprintf(w, "\n%s\n", text)
	return err
}
