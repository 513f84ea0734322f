package bench

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/jobs/fix"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

func TestAFixThatDoesNotHoldIsRefuted(t *testing.T) {
	needs.Browser(t)
	fault := ledger.Fault{Kind: "text-invisible", Selector: "#planted-a"}
	own := []analyze.Finding{{ID: "own", Kind: fault.Kind, Selector: fault.Selector}}
	other := []analyze.Finding{{ID: "other", Kind: fault.Kind, Selector: "p"}}
	for name, c := range map[string]struct {
		changes                 []fix.Change
		audited                 []analyze.Finding
		reported, kept, refuted bool
	}{
		"fixed":     {[]fix.Change{{Status: fix.Fixed, Before: own}, {Status: fix.Rejected, Before: other}}, other, true, true, false},
		"came back": {[]fix.Change{{Status: fix.Fixed, Before: own}}, own, true, true, true},
		"rejected":  {[]fix.Change{{Status: fix.Rejected, Before: own}}, own, true, false, false},
		"missed":    {[]fix.Change{{Status: fix.Fixed, Before: other}}, nil, false, false, false},
	} {
		row, reported := fixOf(fault, c.changes, c.audited)
		if reported != c.reported || reported && (row.Kept != c.kept || row.Refuted != c.refuted) {
			t.Errorf("%s: %+v, reported %t", name, row, reported)
		}
	}
}
