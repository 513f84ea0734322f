package gate

import (
	"maps"
	"slices"
	"time"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/result"
)

// Policy is the baseline and the waivers that a run is held to. Either may be absent.
type Policy struct {
	// Earlier, when set, is compared with in place of the baseline.
	Earlier *result.Run

	baselinePath string
	baseline     *Baseline
	waivers      []Waiver
}

// Load reads the files whose paths are not "".
func Load(baselinePath, waiversPath string) (policy Policy, err error) {
	policy.baselinePath = baselinePath
	if baselinePath != "" {
		if policy.baseline, err = ReadBaseline(baselinePath); err != nil {
			return Policy{}, err
		}
	}
	if waiversPath != "" {
		kinds := slices.Collect(maps.Keys(result.Summaries()))
		for kind := range compare.Kinds {
			kinds = append(kinds, string(kind))
		}
		policy.waivers, err = ReadWaivers(waiversPath, kinds)
	}
	return policy, err
}

// Empty reports whether the policy excuses nothing.
func (p Policy) Empty() bool { return p.baseline == nil && p.waivers == nil }

// Apply gives each of the run's findings and changes its status as of now.
func (p Policy) Apply(run *result.Run, now time.Time) {
	run.Gated = !p.Empty()
	switch {
	case p.Earlier != nil:
		Compare(run, p.Earlier.Findings, "run "+p.Earlier.Name)
		run.AddRegressions(p.Earlier)
		(&Baseline{Crawls: crawlsOf(p.Earlier)}).reportLostPages(run, "run "+p.Earlier.Name)
	case p.baseline != nil && run.Comparison != nil:
		p.baseline.excuse(run, p.baselinePath)
	case p.baseline != nil:
		p.baseline.Compare(run, p.baselinePath)
	}
	Waive(run, p.waivers, now)
}
