package gate

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/result/review"
)

// Policy is the baseline and the waivers that a run is held to. Either may be absent.
type Policy struct {
	// Earlier, when set, is compared with in place of the baseline.
	Earlier *review.Run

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
		policy.waivers, err = ReadWaivers(waiversPath, slices.Collect(maps.Keys(review.Summaries())))
	}
	return policy, err
}

// Empty reports whether the policy excuses nothing.
func (p Policy) Empty() bool { return p.baseline == nil && p.waivers == nil }

// Apply gives each of the run's findings its status as of now.
func (p Policy) Apply(run *review.Run, now time.Time) {
	if p.Earlier != nil {
		Compare(run, p.Earlier.Findings, "run "+p.Earlier.ID)
		run.AddRegressions(p.Earlier)
		(&Baseline{Crawls: crawlsOf(p.Earlier)}).reportLostPages(run, "run "+p.Earlier.ID)
	} else if p.baseline != nil {
		p.baseline.Compare(run, p.baselinePath)
	}
	Waive(run, p.waivers, now)
}

// Summary is how a policy sorted a run's findings.
type Summary struct {
	Baseline string   `json:"baseline,omitempty"`
	New      []Listed `json:"new"`
	Known    []Listed `json:"known"`
	Waived   []Listed `json:"waived"`
	Fixed    []Listed `json:"fixed"`
	Notices  []string `json:"notices"`
}

// Listed names a finding in a summary.
type Listed struct {
	ID       string `json:"id"`
	Kind     string `json:"kind"`
	Page     string `json:"page"`
	Profile  string `json:"profile"`
	Selector string `json:"selector"`
	URL      string `json:"url,omitempty"`
	Note     string `json:"note,omitempty"`
}

// Summarize sorts the findings of a run that a policy has been applied to.
func Summarize(run *review.Run) Summary {
	s := Summary{run.ComparedWith, []Listed{}, []Listed{}, []Listed{}, []Listed{}, append([]string{}, run.Notices...)}
	lists := map[review.Status]*[]Listed{"": &s.New, review.New: &s.New, review.Known: &s.Known, review.Waived: &s.Waived, review.Fixed: &s.Fixed}
	for _, f := range slices.Concat(run.Findings, run.Fixed) {
		*lists[f.Status] = append(*lists[f.Status], Listed{f.ID, f.Kind, f.Page, f.Profile, f.Selector, f.URL, f.Note})
	}
	return s
}

// Print writes the summary for a terminal.
func (s Summary) Print(out io.Writer) {
	line := func(format string, args ...any) {
		_, _ = fmt.Fprintln(out, safetext.Terminal(fmt.Sprintf(format, args...)))
	}
	if s.Baseline == "" {
		line("%d waived.", len(s.Waived))
	} else {
		line("Against %s: %d new, %d known, %d waived, %d fixed.", s.Baseline, len(s.New), len(s.Known), len(s.Waived), len(s.Fixed))
	}
	for _, f := range s.New {
		if f.Note != "" {
			line("  %s on %s in %s (%s): %s", f.Kind, f.Selector, f.Page, f.Profile, f.Note)
		}
	}
	for _, notice := range s.Notices {
		line("  %s", notice)
	}
	if len(s.Fixed) > 0 {
		line("  `pagereel accept` drops the fixed ones from the baseline, so that they fail if they come back.")
	}
}
