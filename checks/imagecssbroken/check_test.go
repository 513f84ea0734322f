package imagecssbroken

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestAbstentions(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "backgrounds"), Check, analyze.Config{}).Statuses[0]
	for _, reason := range []string{"tool-blocked"} {
		if status.Reasons[reason] == 0 {
			t.Errorf("no %s among %v", reason, status.Reasons)
		}
	}
}

func TestUsersOfOneURLAreOneFinding(t *testing.T) {
	f := analyzetest.Find(t, analyzetest.Analyze(t, analyzetest.Open(t, "backgrounds"), Check, analyze.Config{}), "#second")
	if f.Count != 2 || f.Rule == nil || f.Rule.Selector != ".hero" {
		t.Errorf("count %d, likely rule %+v", f.Count, f.Rule)
	}
}
