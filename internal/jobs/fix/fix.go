// Package fix tries the changes that findings suggest on fresh loads of their
// pages, and keeps those that are shown to work and to harm nothing.
package fix

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/result"
)

// change is one rule on trial, for all the faults that suggested it.
type change struct {
	rule
	faults []fault
	// rejected is why it was given up.
	rejected string
}

// search holds the changes kept so far. Every trial includes them, so the last
// one that passed is a trial of the whole stylesheet.
type search struct {
	analyzer *analyze.Analyzer
	views    []*view
	kept     []*change
	// companions are the kept changes for faults that another change uncovered.
	companions []*change
	captures   int
}

// Search judges the loads and tries every suggestion. All of them share one
// stylesheet, so a rule must do no harm on any page or profile that it reaches.
func Search(ctx context.Context, analyzer *analyze.Analyzer, loads []Load) (*Report, error) {
	s, report := &search{analyzer: analyzer}, &Report{Changes: []Change{}, NotMeasured: []result.Gap{}}
	var changes []*change
	for _, load := range loads {
		capture, analyzed, err := judge(analyzer, load.Dir)
		if _, is := errors.AsType[unmeasured](err); is {
			report.NotMeasured = append(report.NotMeasured, result.Gap{URL: capture.Manifest.URL, Profile: capture.Manifest.Profile.Name, Reason: err.Error()})
			continue
		} else if err != nil {
			return nil, err
		}
		v, err := newView(load, capture, analyzed)
		if err != nil {
			return nil, err
		}
		for _, status := range analyzed.Statuses {
			if status.Outcome == analyze.Failed {
				report.NotMeasured = append(report.NotMeasured, result.Gap{URL: capture.Manifest.URL, Profile: v.profile.Name, Reason: status.Check + " failed: " + status.Error})
			}
		}
		s.views = append(s.views, v)
		for _, f := range v.first.faults {
			changes = propose(changes, f)
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(changes), func(c *change) bool { return c.rejected != "" })
	for _, c := range candidates {
		c.scope = schemeScope(c.faults)
	}
	if err := s.try(ctx, candidates); err != nil {
		return nil, err
	}
	s.describe(report, append(changes, s.companions...))
	return report, nil
}

// propose adds a fault to the change that it suggests.
func propose(changes []*change, f fault) []*change {
	r, err := ruleOf(f.Finding)
	if err == nil && len(f.Elements) > 0 && len(f.labels) == 0 {
		r, err = rule{}, errors.New("its elements could not be found again")
	}
	for _, c := range changes {
		if first := c.faults[0]; c.rule == r && first.Kind == f.Kind && (err == nil || first.Selector == f.Selector && first.URL == f.URL) {
			c.faults = append(c.faults, f)
			return changes
		}
	}
	c := &change{rule: r, faults: []fault{f}}
	if err != nil {
		c.rejected = err.Error()
	}
	return append(changes, c)
}

// failure is why a trial failed. Unfixed holds the changes whose own faults stayed.
type failure struct {
	reason  string
	unfixed []*change
	// uncovered are the faults that appeared.
	uncovered []fault
}

// try keeps what it can of the candidates: all at once, or else part by part.
func (s *search) try(ctx context.Context, candidates []*change) error {
	if len(candidates) == 0 {
		return nil
	}
	failed, err := s.trial(ctx, candidates)
	switch {
	case err != nil:
		return err
	case failed == nil:
		s.kept = append(s.kept, candidates...)
		return nil
	case len(candidates) == 1:
		if kept, err := s.tryWithCompanions(ctx, candidates[0], failed.uncovered); kept || err != nil {
			return err
		}
		if c := candidates[0]; !s.revise(c, failed) {
			c.rejected = failed.reason
			return nil
		}
		return s.try(ctx, candidates)
	}
	first, second := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	if rest := slices.DeleteFunc(slices.Clone(candidates), func(c *change) bool { return slices.Contains(failed.unfixed, c) }); len(rest) > 0 && len(rest) < len(candidates) {
		first, second = rest, slices.DeleteFunc(slices.Clone(candidates), func(c *change) bool { return slices.Contains(rest, c) })
	}
	if err := s.try(ctx, first); err != nil {
		return err
	}
	return s.try(ctx, second)
}

// revise gives a failed change another form, if it has one left: more force
// when it had no effect, and fewer widths when it harmed another view.
func (s *search) revise(c *change, failed *failure) bool {
	old := c.rule
	if slices.Contains(failed.unfixed, c) {
		c.forceful = true
	} else {
		c.scope = c.scope.narrowed(c.faults, s.views)
	}
	return c.rule != old
}

func (s *search) trial(ctx context.Context, candidates []*change) (*failure, error) {
	all := slices.Concat(s.kept, candidates)
	// A view with a fault on trial is the likeliest to fail, so those go first.
	var own, others []*view
	for _, v := range s.views {
		if slices.ContainsFunc(candidates, func(c *change) bool { return c.concerns(v) }) {
			own = append(own, v)
		} else {
			others = append(others, v)
		}
	}
	for _, v := range slices.Concat(own, others) {
		after, err := s.after(ctx, v, all)
		if _, is := errors.AsType[unmeasured](err); is {
			return &failure{reason: fmt.Sprintf("%s (%s) was not measured: %v", v.page, v.profile.Name, err)}, nil
		} else if err != nil {
			return nil, err
		}
		var failed failure
		if after != v.first {
			failed.uncovered = after.faults
		}
		if failed.reason, err = s.harm(ctx, v, all, after); err != nil {
			return nil, err
		}
		for _, c := range all {
			for _, f := range c.faults {
				if f.view != v {
					continue
				}
				if why := f.unfixed(after); why != "" {
					if !slices.Contains(candidates, c) {
						why = "it undoes the fix of " + f.Kind + " on " + f.Selector
					}
					failed = failure{reason: why, unfixed: append(failed.unfixed, c)}
				}
			}
		}
		if failed.reason != "" {
			failed.reason += fmt.Sprintf(" (%s, %s)", v.page, v.profile.Name)
			return &failed, nil
		}
	}
	return nil, nil
}

// harm says what the changes made worse in a view. Loads of one page differ, so
// it blames them only if a second load without them is also better.
func (s *search) harm(ctx context.Context, v *view, changes []*change, after *survey) (reason string, err error) {
	repaints := slices.ContainsFunc(changes, func(c *change) bool { return c.repaints() })
	if reason = v.first.harm(after, repaints); reason == "" {
		return "", nil
	}
	if v.control == nil {
		v.control, err = s.load(ctx, v, "")
		if _, is := errors.AsType[unmeasured](err); is {
			return reason, nil
		} else if err != nil {
			return "", err
		}
	}
	if v.control.harm(after, repaints) == "" {
		return "", nil
	}
	return reason, nil
}

func (c *change) concerns(v *view) bool {
	return slices.ContainsFunc(c.faults, func(f fault) bool { return f.view == v })
}

// reaching returns the part of a stylesheet that can restyle a view.
func (v *view) reaching(changes []*change) string {
	return stylesheet(slices.DeleteFunc(slices.Clone(changes), func(c *change) bool { return !c.concerns(v) && !v.reachedBy(c.rule) }))
}

// after returns what a view shows under the changes. It is loaded once for each set of rules that reach it.
func (s *search) after(ctx context.Context, v *view, changes []*change) (*survey, error) {
	key := v.reaching(changes)
	if key == "" {
		return v.first, nil
	}
	if known := v.tried[key]; known != nil {
		return known, nil
	}
	after, err := s.load(ctx, v, stylesheet(changes))
	v.tried[key] = after
	return after, err
}

func (s *search) load(ctx context.Context, v *view, stylesheet string) (*survey, error) {
	dir, err := v.Again(ctx, stylesheet)
	if err != nil {
		return nil, err
	}
	s.captures++
	capture, analyzed, err := judge(s.analyzer, dir)
	if err != nil {
		return nil, err
	}
	return v.survey(capture, analyzed)
}

// stylesheet writes the changes. Its comments hold no text of the page's.
func stylesheet(changes []*change) (text string) {
	for _, c := range changes {
		comment := c.faults[0].Kind
		if why := stopgaps[comment]; why != "" {
			comment += ". A stopgap. " + why
		}
		text += fmt.Sprintf("\n/* %s */\n%s\n", comment, c.rule)
	}
	return text
}
