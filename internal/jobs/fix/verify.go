package fix

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/pagereel/pagereel/analyze"
)

const (
	textInvisible = "text-invisible"
	stillThere    = "the finding is still there"
	// contrastSlack allows for the rounding of colours between two loads.
	contrastSlack = 0.05
)

func (v *survey) status(kind string) analyze.Status {
	if i := slices.IndexFunc(v.Statuses, func(s analyze.Status) bool { return s.Check == kind }); i >= 0 {
		return v.Statuses[i]
	}
	return analyze.Status{Outcome: analyze.NoEvidence}
}

func ran(s analyze.Status) bool {
	return s.Outcome != analyze.NoEvidence && s.Outcome != analyze.Failed
}

// unfixed says why a second load does not prove the fault fixed; "" when it does.
func (f fault) unfixed(after *survey) string {
	if after.has(f.ID) {
		return stillThere
	}
	for _, label := range f.labels {
		if after.drawn[label] < f.baseline.drawn[label] || after.seen[label] < f.baseline.seen[label] {
			return label + " is hidden or gone"
		}
	}
	status := after.status(f.Kind)
	if f.Kind == textInvisible && ran(status) {
		switch worst, measured := f.weakestText(after); {
		case !measured:
			return "the text's contrast could not be measured"
		case worst.ratio < worst.target:
			return fmt.Sprintf("the contrast is %.2f:1, short of %v:1", worst.ratio, worst.target)
		}
		return ""
	}
	if !ran(status) || status.Abstained > f.baseline.status(f.Kind).Abstained {
		return "the check could no longer decide"
	}
	return ""
}

// weakestText returns the reading, among the texts that were at fault, that is furthest below its target.
func (f fault) weakestText(after *survey) (worst reading, measured bool) {
	for _, key := range f.texts {
		if was, known := f.baseline.texts[key]; !known || key.state != f.State && f.State != "rest" || f.Threshold == nil || was.ratio >= f.Threshold.Value {
			continue
		}
		now, known := after.texts[key]
		if !known {
			return reading{}, false
		}
		if !measured || now.ratio/now.target < worst.ratio/worst.target {
			worst, measured = now, true
		}
	}
	return worst, measured
}

// harm says what is worse in after than in v; "" when nothing is. Unless the
// rules repaint, a contrast that differs was only measured in another way.
func (v *survey) harm(after *survey, repaints bool) string {
	for _, f := range after.Findings {
		if !slices.ContainsFunc(v.Findings, func(old analyze.Finding) bool { return old.ID == f.ID && old.Count >= f.Count }) {
			return fmt.Sprintf("%s appears on %s", f.Kind, f.Selector)
		}
	}
	for _, status := range v.Statuses {
		if ran(status) && !ran(after.status(status.Check)) {
			return status.Check + " could no longer run"
		}
	}
	inOrder := func(a, b textKey) int {
		return cmp.Or(cmp.Compare(a.label, b.label), cmp.Compare(a.words, b.words), cmp.Compare(a.state, b.state))
	}
	for _, key := range slices.SortedFunc(maps.Keys(after.texts), inOrder) {
		if was, now := v.texts[key], after.texts[key]; repaints && now.ratio < min(was.ratio, was.target)-contrastSlack {
			return fmt.Sprintf("the contrast of %s falls from %.2f:1 to %.2f:1", key.label, was.ratio, now.ratio)
		}
	}
	return ""
}
