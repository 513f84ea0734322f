package tuning

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/jobs/sqlkit"
	"github.com/pagereel/pagereel/queries"
)

const maxValues = 200

// Range is a setting and the values to try.
type Range struct {
	Setting string
	Values  []float64
}

// ParseRange reads KIND.SETTING=FROM:TO:STEP, or KIND.SETTING=A,B,C.
func ParseRange(text string) (Range, error) {
	malformed := fmt.Errorf("--sweep %s: expected KIND.SETTING=FROM:TO:STEP or a list of values, as in text-invisible.ratio=1.2:3:0.1", text)
	setting, values, _ := strings.Cut(text, "=")
	r, separator := Range{Setting: strings.TrimSpace(setting)}, ","
	if strings.Contains(values, ":") {
		separator = ":"
	}
	for part := range strings.SplitSeq(values, separator) {
		value, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || !strings.Contains(setting, ".") {
			return r, malformed
		}
		r.Values = append(r.Values, value)
	}
	if separator == "," {
		return r, nil
	}
	if len(r.Values) != 3 {
		return r, malformed
	}
	from, to, step := r.Values[0], r.Values[1], r.Values[2]
	steps := math.Floor((to-from)/step + 1e-9)
	if step <= 0 || to < from || steps >= maxValues {
		return r, fmt.Errorf("--sweep %s: the step must be above 0 and lead from the first value up to the second in at most %d values", text, maxValues)
	}
	r.Values = nil
	for i := range int(steps) + 1 {
		// Rounding keeps 1.2 + 3 x 0.1 from being 1.5000000000000002, which is on the other side of 1.5.
		value, _ := strconv.ParseFloat(strconv.FormatFloat(from+float64(i)*step, 'g', 12, 64), 64)
		r.Values = append(r.Values, value)
	}
	return r, nil
}

// Point is a check's accuracy at one value. The accuracy view describes the other fields.
type Point struct {
	Value          float64  `json:"value"`
	Analyses       []string `json:"analyses"`
	Findings       int      `json:"findings"`
	Found          int      `json:"found"`
	Known          int      `json:"known"`
	Recall         *float64 `json:"recall"`
	ConfirmedFalse int      `json:"confirmedFalse"`
	Unlabelled     int      `json:"unlabelled"`
	Views          int      `json:"views"`
	Rate           *float64 `json:"falseReportRate"`
}

// Sweep is a check's accuracy over a range of one setting.
type Sweep struct {
	Setting string  `json:"setting"`
	Points  []Point `json:"points"`
}

// Sweep runs the setting's check once for each value. progress is told of each.
func (t Trial) Sweep(ctx context.Context, r Range, progress func(done, total int)) (*Sweep, error) {
	if _, err := Stores(t.Selections); err != nil {
		return nil, err
	}
	kind, _, _ := strings.Cut(r.Setting, ".")
	sweep, judging := &Sweep{Setting: r.Setting}, t.Judging
	judging.Checks, judging.Usual = []string{kind}, pipeline.Choice{}
	for i, value := range r.Values {
		judging.Config.Settings = map[string]float64{}
		maps.Copy(judging.Config.Settings, t.Judging.Config.Settings)
		judging.Config.Settings[r.Setting] = value
		ids, err := t.analyze(ctx, judging)
		if err != nil {
			return nil, err
		}
		sweep.Points = append(sweep.Points, Point{Value: value, Analyses: ids})
		progress(i+1, len(r.Values))
	}
	// Measuring comes last, so that the cache takes all the analyses in one update.
	for i, point := range sweep.Points {
		db, err := t.open(ctx, point.Analyses)
		if err != nil {
			return nil, err
		}
		rows, err := sqlkit.Select[Point](ctx, db, `SELECT *, confirmed_false AS confirmedFalse, false_report_rate AS falseReportRate
			FROM accuracy WHERE kind = $kind`, queries.Params{"kind": kind})
		if err = errors.Join(err, db.Close()); err != nil {
			return nil, err
		}
		if len(rows) > 0 {
			rows[0].Value, rows[0].Analyses = point.Value, point.Analyses
			sweep.Points[i] = rows[0]
		}
	}
	return sweep, nil
}
