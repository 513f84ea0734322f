package mcpserver

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/result/review"
)

// answer is a verdict cut down to what an agent acts on.
type answer struct {
	OK      bool    `json:"ok"`
	Verdict string  `json:"verdict"`
	Run     string  `json:"run,omitempty"`
	Faults  []fault `json:"faults,omitempty"`
	Omitted int     `json:"omittedFaults,omitempty" jsonschema:"faults beyond the limit, or the size of an answer"`
	// NotCovered keeps a clean answer from claiming more than was judged.
	NotCovered []string `json:"notCovered,omitempty" jsonschema:"what this result says nothing about"`
	Notices    []string `json:"notices,omitempty"`
}

type fault struct {
	Kind     string   `json:"kind"`
	Severity string   `json:"severity,omitempty"`
	Element  string   `json:"element,omitempty"`
	Message  string   `json:"message"`
	Fix      string   `json:"fix,omitempty"`
	Where    []string `json:"where,omitempty"`
}

// printed is what condense reads of the JSON of scan, replay, walk and diff.
type printed struct {
	OK          bool
	Verdict     string
	Error       string
	Runs        []string
	Problems    []string
	Findings    []printedFinding
	Visual      []printedFinding
	Regressions []struct{ Kind, Outcome, Summary, Detail string }
	Coverage    struct {
		NotMeasured, Incomplete                              []struct{ URL, Reason string }
		Abstained, NoEvidence, Failed, FailedChecks, LeftOut map[string]int
		Skipped                                              []struct {
			Reason string
			Count  int
		}
		LimitHit                      string
		UnreachedRoutes, UnusedFields []string
		Writes                        []struct {
			Method, URL string
			Held        bool
		}
	}
	ConfigWarnings []string
	Gate           struct {
		Known, Waived []struct{ ID, URL string }
		Notices       []string
	}
}

type printedFinding struct {
	ID, Kind, Severity, URL, Profile, Selector, Target, Message string
	Suggestion                                                  struct{ Selector, CSS, Note string }
	// A walk's findings have these in place of the rest.
	Control, State, Detail string
}

func condense(document []byte, limit int) (answer, error) {
	var p printed
	if err := json.Unmarshal(document, &p); err != nil {
		return answer{}, fmt.Errorf("read the result: %w", err)
	}
	if p.Error != "" {
		return answer{}, errors.New(p.Error)
	}
	if limit <= 0 {
		limit = 20
	}
	faults := p.faults()
	listed := fitting(faults[:min(limit, len(faults))])
	return answer{
		OK: p.OK, Verdict: review.Clip(p.Verdict, maxErrorRunes), Run: clip(strings.Join(p.Runs, " ")), Faults: listed, Omitted: len(faults) - len(listed),
		NotCovered: p.notCovered(), Notices: first(5, slices.Concat(p.Problems, p.ConfigWarnings, p.Gate.Notices)),
	}, nil
}

func (p printed) faults() (faults []fault) {
	for _, r := range p.Regressions {
		faults = append(faults, fault{Kind: cmp.Or(r.Outcome, r.Kind), Message: clip(strings.TrimSuffix(r.Summary+": "+r.Detail, ": "))})
	}
	excused := map[[2]string]bool{}
	for _, f := range slices.Concat(p.Gate.Known, p.Gate.Waived) {
		excused[[2]string{f.ID, f.URL}] = true
	}
	var visual []review.Finding
	for _, f := range slices.Concat(p.Findings, p.Visual) {
		if excused[[2]string{f.ID, f.URL}] {
			continue
		}
		if f.Control != "" {
			faults = append(faults, fault{Kind: f.Severity, Element: clip(f.Control), Message: clip(f.Detail), Where: []string{clip(f.State)}})
			continue
		}
		fix := f.Suggestion.Note
		if f.Suggestion.CSS != "" {
			fix = fmt.Sprintf("%s { %s } %s", f.Suggestion.Selector, f.Suggestion.CSS, fix)
		}
		visual = append(visual, review.Finding{
			Kind: f.Kind, Severity: f.Severity, URL: f.URL, Profile: f.Profile, Selector: f.Selector, Target: f.Target, Message: f.Message, Fix: fix,
		})
	}
	for _, group := range review.Group(visual) {
		var where []string
		for _, f := range group {
			where = append(where, f.URL+" "+f.Profile)
		}
		f := group[0]
		faults = append(faults, fault{f.Kind, f.Severity, clip(f.Selector), clip(f.Message), clip(strings.TrimSpace(f.Fix)), first(4, where)})
	}
	return faults
}

func (p printed) notCovered() (gaps []string) {
	c := p.Coverage
	for _, page := range c.NotMeasured {
		gaps = append(gaps, fmt.Sprintf("%s was not measured: %s", page.URL, page.Reason))
	}
	for _, page := range c.Incomplete {
		gaps = append(gaps, fmt.Sprintf("%s is incomplete: %s", page.URL, page.Reason))
	}
	gaps = first(5, gaps)
	skipped := map[string]int{}
	for _, skip := range c.Skipped {
		skipped[skip.Reason] += skip.Count
	}
	add := func(what string, items ...string) {
		if text := strings.Join(items, ", "); text != "" {
			gaps = append(gaps, clip(what+": "+text))
		}
	}
	add("checks that failed", append(review.Tally(c.Failed), review.Tally(c.FailedChecks)...)...)
	add("pages found and not recorded", review.Tally(c.LeftOut)...)
	add("no evidence", review.Tally(c.NoEvidence)...)
	add("undecided", review.Tally(c.Abstained)...)
	add("controls skipped", review.Tally(skipped)...)
	var held []string
	for _, write := range c.Writes {
		if write.Held {
			held = append(held, write.Method+" "+write.URL)
		}
	}
	add("what follows the writes that were held back", held...)
	add("stopped at a limit", c.LimitHit)
	add("routes not reached", c.UnreachedRoutes...)
	add("fields not used", c.UnusedFields...)
	return gaps
}
