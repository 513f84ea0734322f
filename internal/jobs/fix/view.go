package fix

import (
	"context"
	"errors"
	"regexp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/internal/result/sight"
	"github.com/pagereel/pagereel/replay"
)

// Load is one page in one profile.
type Load struct {
	// Dir holds its capture as it is.
	Dir string
	// Again records it with a stylesheet added, and returns the new capture's folder.
	Again func(ctx context.Context, stylesheet string) (dir string, err error)
}

// view is a Load with what is known of it.
type view struct {
	Load
	page        string
	profile     replay.Profile
	darkDesign  bool
	breakpoints []int
	// labels name the elements of its faults.
	labels []string
	// first is the load with no stylesheet that the search began with.
	first *survey
	// control is a second load with no stylesheet. It is made only when a trial seems to do harm.
	control *survey
	// matches says whether a selector matches here, and tried holds the outcome of each set of rules.
	matches map[string]bool
	tried   map[string]*survey
}

// fault is a finding, with the means to find its elements in another load.
type fault struct {
	analyze.Finding
	view *view
	// baseline is the load that showed it, which a fix is compared with.
	baseline *survey
	labels   []string
	texts    []textKey
}

// unmeasured is a page that did not load. It counts against the rules that were on trial.
type unmeasured struct{ error }

func judge(analyzer *analyze.Analyzer, dir string) (*replay.Capture, analyze.Result, error) {
	capture, err := replay.Open(dir)
	if err != nil {
		return nil, analyze.Result{}, err
	}
	miss, err := sight.Of(capture, false)
	if err != nil {
		return capture, analyze.Result{}, err
	}
	if miss.Reason != "" {
		return capture, analyze.Result{}, unmeasured{errors.New(miss.Reason)}
	}
	result, err := analyzer.Run(capture)
	return capture, result, err
}

func newView(load Load, capture *replay.Capture, result analyze.Result) (v *view, err error) {
	m := capture.Manifest
	v = &view{Load: load, page: m.Target, profile: m.Profile, darkDesign: m.DarkDesign, matches: map[string]bool{}, tried: map[string]*survey{}}
	if v.breakpoints, err = widths.Breakpoints(capture); err != nil {
		return nil, err
	}
	v.first, err = v.survey(capture, result)
	return v, err
}

// survey measures a load. The findings that the view's first load lacks become
// its faults, whose elements every later survey of the view follows.
func (v *view) survey(capture *replay.Capture, result analyze.Result) (*survey, error) {
	s := &survey{Result: result}
	for _, finding := range result.Findings {
		if v.first != nil && v.first.has(finding.ID) {
			continue
		}
		f := fault{Finding: finding, view: v, baseline: s}
		if _, err := ruleOf(finding); err == nil && len(f.Elements) > 0 {
			// Elements that cannot be located leave labels empty, and such a fault is not tried.
			f.labels, f.texts, _ = locate(capture, f.Elements)
		}
		v.labels, s.faults = append(v.labels, f.labels...), append(s.faults, f)
	}
	if err := s.measure(capture, v.labels); err != nil {
		return nil, err
	}
	return s, nil
}

var states = regexp.MustCompile(`:hover\b|:focus-visible\b`)

// reachedBy reports whether a rule may restyle anything here. In doubt it may.
func (v *view) reachedBy(r rule) bool {
	if !r.scope.holds(v.profile) {
		return false
	}
	if _, known := v.matches[r.selector]; !known {
		var labels []string
		capture, err := replay.Open(v.Dir)
		if err == nil {
			labels, _, err = locate(capture, []string{states.ReplaceAllString(r.selector, "")})
		}
		v.matches[r.selector] = err != nil || len(labels) > 0
	}
	return v.matches[r.selector]
}
