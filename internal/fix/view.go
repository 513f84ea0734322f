package fix

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/widths"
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
	before *survey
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
	// seen is the load that showed it, if that was a trial and not the view's first.
	seen   *survey
	labels []string
	texts  []textKey
}

// unmeasured is a page that did not load. It counts against the rules that were on trial.
type unmeasured struct{ error }

func judge(analyzer *analyze.Analyzer, dir string) (*replay.Capture, analyze.Result, error) {
	capture, err := replay.Open(dir)
	if err != nil {
		return nil, analyze.Result{}, err
	}
	if why := capture.Manifest.NotMeasured; why != "" {
		return capture, analyze.Result{}, unmeasured{errors.New(why)}
	}
	result, err := analyzer.Run(capture)
	return capture, result, err
}

func newView(load Load, capture *replay.Capture, result analyze.Result) (v *view, faults []fault, err error) {
	m := capture.Manifest
	v = &view{Load: load, page: m.Target, profile: m.Profile, darkDesign: m.DarkDesign, matches: map[string]bool{}, tried: map[string]*survey{}}
	if v.breakpoints, err = widths.Breakpoints(capture); err != nil {
		return nil, nil, err
	}
	faults = v.faultsOf(capture, result.Findings)
	v.before, err = surveyOf(capture, result, v.labels)
	return v, faults, err
}

// faultsOf locates the findings' elements, which later surveys of the view then follow.
func (v *view) faultsOf(capture *replay.Capture, findings []analyze.Finding) (faults []fault) {
	for _, finding := range findings {
		f := fault{Finding: finding, view: v}
		if _, err := ruleOf(finding); err == nil && len(f.Elements) > 0 {
			// Elements that cannot be located leave labels empty, and such a fault is not tried.
			f.labels, f.texts, _ = locate(capture, f.Elements)
		}
		v.labels, faults = append(v.labels, f.labels...), append(faults, f)
	}
	return faults
}

// baseline is the load that a fix of the fault is compared with.
func (f fault) baseline() *survey { return cmp.Or(f.seen, f.view.before) }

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
