package bench

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/textfile"
	"github.com/pagereel/pagereel/internal/base/words"
)

const (
	// lastResultFile holds, in a run's folder, the JSON of the last result that was computed from it.
	lastResultFile = "bench-result.json"
	// A time that moves by less than this share has not moved.
	timingNoise = 0.25
	// linesShown bounds each of the two lists in a terminal.
	linesShown = 15
)

// Movement is how a result differs from the one before it.
type Movement struct {
	// Since is when that one was computed.
	Since   time.Time     `json:"since"`
	Figures []MovedFigure `json:"figures"`
	// Why names what differs in the inputs, and then each miss and false report that came or went.
	Why []string `json:"why"`
}

// MovedFigure is a row of the metrics view that has another value, or another verdict from a gate.
type MovedFigure struct {
	Metric string `json:"metric"`
	Kind   string `json:"kind"`
	Class  string `json:"class"`
	// Before and After are nil where there is no value.
	Before *float64 `json:"before"`
	After  *float64 `json:"after"`
	// Gates has a sentence for each gate whose verdict changed.
	Gates []string `json:"gates,omitempty"`
}

type mistake struct{ Mistake, Part, Kind, Page, Profile, Detail string }

// newest returns the latest result that one of the files holds, or nil.
func newest(paths ...string) (latest *Results) {
	for _, path := range paths {
		var saved Results
		if text, err := textfile.Read(path); err == nil && json.Unmarshal(text, &saved) == nil && saved.Command == "bench" {
			if latest == nil || saved.AnalyzedAt.After(latest.AnalyzedAt) {
				latest = &saved
			}
		}
	}
	return latest
}

// rowsOf returns nothing for a view that the result lacks, as one from an earlier release may.
func rowsOf[R any](r *Results, view string) (rows []R) {
	_ = json.Unmarshal(r.Metrics[view], &rows)
	return rows
}

func (r *Results) since(earlier *Results) *Movement {
	if earlier == nil {
		return nil
	}
	moved := &Movement{Since: earlier.AnalyzedAt, Figures: r.movedFigures(earlier), Why: []string{}}
	if len(moved.Figures) > 0 {
		moved.Why = slices.Concat(moved.Why, r.changedInputs(earlier), r.changedMistakes(earlier))
	}
	if slices.ContainsFunc(moved.Figures, MovedFigure.isTime) {
		moved.Why = append(moved.Why, "times also vary with the machine's load")
	}
	return moved
}

func (f MovedFigure) isTime() bool { return strings.HasSuffix(f.Metric, "_ms") }

// movedFigures lists first those that changed a verdict.
func (r *Results) movedFigures(earlier *Results) []MovedFigure {
	type key struct{ metric, kind, class string }
	figures := func(of *Results) (keys []key, values map[key]*float64, verdicts map[key]map[string]string) {
		values, verdicts = map[key]*float64{}, map[key]map[string]string{}
		for _, row := range slices.Concat(rowsOf[gateVerdict](of, gatesView), rowsOf[gateVerdict](of, figuresView)) {
			k := key{row.Metric, row.Kind, row.Class}
			if verdicts[k] == nil {
				keys, values[k], verdicts[k] = append(keys, k), row.Value, map[string]string{}
			}
			verdicts[k][row.Gate] = row.Verdict
		}
		return keys, values, verdicts
	}
	keys, now, verdicts := figures(r)
	_, before, earlierVerdicts := figures(earlier)
	flipped, others := []MovedFigure{}, []MovedFigure{}
	for _, k := range keys {
		f := MovedFigure{Metric: k.metric, Kind: k.kind, Class: k.class, Before: before[k], After: now[k]}
		for gate, verdict := range verdicts[k] {
			if was := earlierVerdicts[k][gate]; was != "" && was != verdict {
				f.Gates = append(f.Gates, fmt.Sprintf("%s went from %s to %s", gate, was, verdict))
			}
		}
		if slices.Sort(f.Gates); len(f.Gates) > 0 {
			flipped = append(flipped, f)
		} else if earlierVerdicts[k] != nil && f.differs() {
			others = append(others, f)
		}
	}
	return append(flipped, others...)
}

func (f MovedFigure) differs() bool {
	if f.Before == nil || f.After == nil {
		return f.Before != f.After
	}
	if f.isTime() {
		return math.Abs(*f.After-*f.Before) > timingNoise**f.Before
	}
	// The order in which DuckDB sums may change the last digits.
	return math.Abs(*f.After-*f.Before) > 1e-9
}

func (r *Results) changedInputs(earlier *Results) (why []string) {
	note := func(what, before, after string) {
		if before != after {
			why = append(why, fmt.Sprintf("%s changed from [%s] to [%s]", what, before, after))
		}
	}
	note("the recording", strings.Join(earlier.Runs, ", "), strings.Join(r.Runs, ", "))
	note("pagereel's version", earlier.Version, r.Version)
	note("the commit", earlier.AnalyzedCommit, r.AnalyzedCommit)
	note("the settings", strings.Join(earlier.Changed, ", "), strings.Join(r.Changed, ", "))
	if earlier.LabelsDigest != "" && earlier.LabelsDigest != r.LabelsDigest {
		why = append(why, "the labels changed")
	}
	type limit struct {
		Gate    string
		AtLeast json.Number `json:"at_least"`
		AtMost  json.Number `json:"at_most"`
		MinN    int         `json:"min_n"`
	}
	if !slices.Equal(slices.Compact(rowsOf[limit](earlier, gatesView)), slices.Compact(rowsOf[limit](r, gatesView))) {
		why = append(why, "the gates changed")
	}
	return why
}

func (r *Results) changedMistakes(earlier *Results) (why []string) {
	if earlier.Metrics[mistakesView] == nil {
		return nil
	}
	list := func(word string, these, without []mistake) {
		for _, m := range these {
			if !slices.Contains(without, m) {
				why = append(why, words.Collapse(fmt.Sprintf("%s %s (%s): %s on %s %s %s", word, m.Mistake, m.Part, m.Kind, m.Page, m.Profile, m.Detail)))
			}
		}
	}
	before, now := rowsOf[mistake](earlier, mistakesView), rowsOf[mistake](r, mistakesView)
	list("now", now, before)
	list("no longer", before, now)
	return why
}

// text is for a terminal, and ends in an empty line.
func (m *Movement) text() string {
	if m == nil {
		return ""
	}
	since := m.Since.Format(minuteLayout)
	if len(m.Figures) == 0 {
		return "No figure moved since the result of " + since + ".\n\n"
	}
	value := func(v *float64) string {
		if v == nil {
			return "none"
		}
		return fmt.Sprintf("%.3g", *v)
	}
	var figures []string
	for _, f := range m.Figures {
		name := words.Collapse(f.Metric + " " + f.Kind + " " + f.Class)
		figures = append(figures, strings.Join(append([]string{name + ": " + value(f.Before) + " to " + value(f.After)}, f.Gates...), "; "))
	}
	return words.Count(len(figures), "figure") + " moved since the result of " + since + ":\n" + indented(figures) + "Why:\n" + indented(m.Why) + "\n"
}

func indented(lines []string) (text string) {
	if len(lines) > linesShown {
		lines = append(lines[:linesShown:linesShown], fmt.Sprintf("and %d more, under \"moved\" in the JSON", len(lines)-linesShown))
	}
	for _, line := range lines {
		text += "  " + safetext.Terminal(line) + "\n"
	}
	return text
}
