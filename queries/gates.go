package queries

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/base/suggest"
	"github.com/pagereel/pagereel/internal/base/textfile"
	"github.com/pagereel/pagereel/internal/extrachecks/expect"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

// Gate is a limit on a metric. docs/bench.md describes the fields.
type Gate struct {
	Name    string   `toml:"name"`
	Metric  string   `toml:"metric"`
	Class   string   `toml:"class"`
	Kinds   []string `toml:"kinds"`
	Except  []string `toml:"except"`
	AtLeast *float64 `toml:"at_least"`
	AtMost  *float64 `toml:"at_most"`
	MinN    int      `toml:"min_n"`
}

// gateMetric is a metric of the metrics view.
type gateMetric struct {
	// classes are what it is split by.
	classes []string
	// unbounded is set where a limit above 1 makes sense.
	unbounded bool
}

var (
	standings   = []string{"developed-on", "held-out"}
	siteClasses = slices.Concat([]string{"demo", "app", "public"}, standings)
	pageClasses = slices.Concat([]string{"case"}, siteClasses)
)

var gateMetrics = map[string]gateMetric{
	"reported_recall":         {classes: standings},
	"reported_change_recall":  {classes: standings},
	"reported_false_rate":     {classes: standings},
	"known_recall":            {classes: siteClasses},
	"recall":                  {classes: []string{"case", "demo", "app", "public"}},
	"false_report_rate":       {classes: pageClasses},
	"total_false_report_rate": {classes: pageClasses},
	"false_reports_per_site":  {classes: pageClasses, unbounded: true},
	"abstention_rate":         {},
	"decided_share":           {},
	"fix_success":             {},
	"false_fixes":             {unbounded: true},
	"change_recall":           {},
	"change_property_share":   {},
	"change_false_rate":       {},
	"unchanged_false_rate":    {},
	"walk_coverage":           {},
	"analysis_p95_ms":         {unbounded: true},
	"capture_p95_ms":          {unbounded: true},
}

// DefaultGates returns the text of the default gates file.
func DefaultGates() string { return embedded("gates.toml") }

// LoadGates reads a gates file.
func LoadGates(path string) ([]Gate, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return parseGates(path, text)
}

func parseGates(path string, text []byte) ([]Gate, error) {
	var file struct {
		Gates []Gate `toml:"gate"`
	}
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		key := unknown.Errors[0].Key()
		line, _ := unknown.Errors[0].Position()
		known := []string{"gate", "name", "metric", "class", "kinds", "except", "at_least", "at_most", "min_n"}
		return nil, fmt.Errorf("%s:%d: unknown key %s; %s", path, line, key[len(key)-1], suggest.Hint(key[len(key)-1], known))
	}
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		if path = fmt.Sprintf("%s:%d", path, line); strings.Contains(err.Error(), "TOML string") {
			return nil, fmt.Errorf("%s: this key takes no text; write a number without quotes, as at_most = 0.05, and kinds as a list", path)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %s", path, strings.TrimPrefix(err.Error(), "toml: "))
	}
	if len(file.Gates) == 0 {
		return nil, fmt.Errorf("%s has no [[gate]]", path)
	}
	if err := validateGates(file.Gates); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file.Gates, nil
}

func validateGates(gates []Gate) error {
	for i, gate := range gates {
		if err := gate.validate(gates[:i]); err != nil {
			return fmt.Errorf("gate %d (%s) %w", i+1, gate.Name, err)
		}
	}
	return nil
}

func (g Gate) validate(earlier []Gate) error {
	metric, known := gateMetrics[g.Metric]
	classes := metric.classes
	switch {
	case g.Name == "" || slices.ContainsFunc(earlier, func(other Gate) bool { return other.Name == g.Name }):
		return errors.New("needs a name of its own")
	case !known:
		return fmt.Errorf("has the unknown metric %q; %s", g.Metric, suggest.Hint(g.Metric, slices.Sorted(maps.Keys(gateMetrics))))
	case g.Class != "" && classes == nil:
		return fmt.Errorf("has a class, but %s is not split by class", g.Metric)
	case g.Class != "" && !slices.Contains(classes, g.Class):
		return fmt.Errorf("has the unknown class %q; %s", g.Class, suggest.Hint(g.Class, classes))
	case (g.AtLeast == nil) == (g.AtMost == nil):
		return errors.New("needs either at_least or at_most")
	case !metric.unbounded && *cmp.Or(g.AtLeast, g.AtMost) > 1:
		return fmt.Errorf("has the limit %g, but %s is a share or a rate from 0 to 1, and no count; for 5%%, or 5 in 100 views, write 0.05", *cmp.Or(g.AtLeast, g.AtMost), g.Metric)
	case g.MinN < 1:
		return errors.New("needs min_n, the least number of observations that can decide it")
	}
	return nil
}

type gateRow struct {
	Position int32    `col:"position" doc:"Its place in the gates file, from 1."`
	Name     string   `col:"gate" doc:"The gate's name."`
	Metric   string   `col:"metric" doc:"The metric that it limits."`
	Class    string   `col:"class" doc:"The corpus class that it is limited to; empty for all together."`
	Kinds    []string `col:"kinds" doc:"The kinds that it applies to; empty for each one."`
	Except   []string `col:"except_kinds" doc:"The kinds that it leaves out."`
	AtLeast  float64  `col:"at_least" doc:"The lowest value that passes."`
	AtMost   float64  `col:"at_most" doc:"The highest value that passes."`
	MinN     int32    `col:"min_n" doc:"With fewer observations, the verdict is inconclusive."`
}

func gatesTable() *table {
	t := newTable[gateRow]("gates", "The gates in force: the default ones, or those of the gates file.")
	orNull := func(limit *float64) float64 {
		if limit == nil {
			return math.NaN()
		}
		return *limit
	}
	t.given = func(options Options) cache.Rows {
		gates := options.Gates
		if gates == nil {
			gates, _ = parseGates("gates.toml", []byte(DefaultGates()))
		}
		rows := make([]gateRow, len(gates))
		for i, g := range gates {
			rows[i] = gateRow{int32(i + 1), g.Name, g.Metric, g.Class, g.Kinds, g.Except, orNull(g.AtLeast), orNull(g.AtMost), int32(g.MinN)}
		}
		return rowsOf(rows)
	}
	return t
}

type optInRow struct {
	Kind string `col:"kind" doc:"A built-in check that runs only on request."`
}

func optInTable() *table {
	t := newTable[optInRow]("_opt_in", "")
	t.given = func(Options) cache.Rows {
		rows := []optInRow{{expect.Kind}, {widths.CutOff.Name}}
		for _, check := range checks.All() {
			if check.OptIn {
				rows = append(rows, optInRow{check.Name})
			}
		}
		return rowsOf(rows)
	}
	return t
}
