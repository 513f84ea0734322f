package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk/graph"
	"github.com/pagereel/pagereel/internal/web/address"
)

// Compare marks each finding of the run as new or known, and lists what was fixed.
func (b *Baseline) Compare(run *result.Run, name string) {
	earlier := make([]result.Entry, len(b.Findings))
	for i, e := range b.Findings {
		f := analyze.Finding{ID: e.ID, Kind: e.Kind, Severity: e.Severity, Profile: e.Profile, Selector: e.Selector, Target: e.Target, Count: e.Elements}
		earlier[i] = result.Entry{Finding: f, View: &result.View{Page: e.Page}, Page: e.Page}
	}
	Compare(run, earlier, name)
	b.reportLostPages(run, name)
}

// Compare is Baseline.Compare against the findings of an earlier run, which keep their pictures.
func Compare(run *result.Run, earlier []result.Entry, name string) {
	entries := make([]Debt, len(earlier))
	for i, f := range earlier {
		entries[i] = debtOf(f)
	}
	pairs := pair(entries, run)
	run.ComparedWith = name
	for i := range run.Findings {
		f := &run.Findings[i]
		was, known := pairs.matched[i]
		f.Status = result.New
		if known {
			holder := "the baseline"
			if run.Comparison != nil {
				holder = "BEFORE"
			}
			f.Status, f.Note = was.covers(*f, holder)
		}
	}
	for _, i := range pairs.fixed {
		f := earlier[i]
		f.Status = result.Fixed
		run.Fixed = append(run.Fixed, f)
	}
}

// covers gives the status of the finding that the debt stands for, and a note if that has grown since. holder is what has the debt.
func (e Debt) covers(f result.Entry, holder string) (result.Status, string) {
	switch {
	case max(f.Count, 1) > max(e.Elements, 1):
		// A new fault may be folded into an old finding.
		return result.New, fmt.Sprintf("now on %d elements; %s has %d", f.Count, holder, e.Elements)
	case f.Severity.Rank() > e.Severity.Rank():
		return result.New, fmt.Sprintf("now %s; %s has it as %s", f.Severity, holder, e.Severity)
	}
	return result.Known, ""
}

type pairing struct {
	// matched gives the entry of a finding, by the finding's index.
	matched map[int]Debt
	// fixed indexes the entries whose check judged their view and found them no more.
	fixed    []int
	unjudged []Debt
}

// identities are the ways to recognise a finding, surest first. The element's
// text goes before its position: when a sibling is inserted, the old position
// belongs to another element.
var identities = []func(Debt) string{
	func(e Debt) string { return e.Selector + "\x00" + e.Target },
	func(e Debt) string { return leaf(e.Selector) + "\x00" + e.Target },
	func(e Debt) string { return e.ID },
	func(e Debt) string { return e.Selector },
}

// leaf is what a selector says of the element itself, whatever its ancestors and siblings.
func leaf(selector string) string {
	steps := strings.Split(selector, " > ")
	return result.WithoutPositions(steps[len(steps)-1])
}

// pair matches entries to findings one to one, within a page, profile and kind.
func pair(entries []Debt, run *result.Run) pairing {
	earlier := make([]string, len(entries))
	for i, entry := range entries {
		earlier[i] = entry.Page
	}
	page := PageMatcher(earlier, run.Views)
	type key struct {
		scope
		identity string
	}
	scopeOf := func(e Debt) scope { return scope{page(e.Page), e.Profile, e.Kind} }

	pairs := pairing{matched: map[int]Debt{}}
	taken := make([]bool, len(entries))
	for _, identity := range identities {
		free := map[key][]int{}
		for i, entry := range entries {
			if k := (key{scopeOf(entry), identity(entry)}); !taken[i] && k.identity != "" {
				free[k] = append(free[k], i)
			}
		}
		for i, f := range run.Findings {
			k := key{scopeOf(debtOf(f)), identity(debtOf(f))}
			if _, done := pairs.matched[i]; !done && len(free[k]) > 0 {
				pairs.matched[i], taken[free[k][0]] = entries[free[k][0]], true
				free[k] = free[k][1:]
			}
		}
	}

	judged := judgedScopes(run, page)
	for i, entry := range entries {
		switch view := judged[scopeOf(entry)]; {
		case taken[i]:
		case view != nil && (view.Tried == nil || view.Tried[entry.Selector]):
			pairs.fixed = append(pairs.fixed, i)
		default:
			pairs.unjudged = append(pairs.unjudged, entry)
		}
	}
	return pairs
}

// scope is one kind of finding on one view.
type scope struct{ page, profile, kind string }

// judgedScopes returns the scopes in which the run would have seen a fault, each with its view.
func judgedScopes(run *result.Run, page func(string) string) map[scope]*result.View {
	hidden := map[[2]string]bool{}
	for _, f := range run.Findings {
		if graph.HidesPage(f.Kind) {
			hidden[[2]string{f.View.Page, f.Profile}] = true
		}
	}
	judged := map[scope]*result.View{}
	for _, view := range run.Views {
		if view.NotMeasured != "" || view.CutShort || hidden[[2]string{view.Page, view.Profile}] {
			continue
		}
		for _, status := range view.Statuses {
			if result.Decided(status) {
				judged[scope{page(view.Page), view.Profile, status.Check}] = view
			}
		}
	}
	return judged
}

// PageMatcher returns what names one page among the earlier page keys and among the views. It drops the host
// when each side has only one, so that a baseline made on one deployment gates another. A key that was
// scrubbed by other rules is mapped to the page that it stands for.
func PageMatcher(earlier []string, views []*result.View) func(string) string {
	before, now := map[string]bool{}, map[string]bool{}
	for _, page := range earlier {
		before[host(page)] = true
	}
	for _, view := range views {
		now[host(view.Page)] = true
	}
	key := pathOf
	if len(before) > 1 || len(now) > 1 {
		key = func(page string) string { return page }
	}
	keys := map[string]string{}
	for _, view := range views {
		keys[key(view.Page)] = key(view.Page)
	}
	return func(page string) string {
		page = key(page)
		if _, known := keys[page]; !known {
			keys[page] = page
			if i := slices.IndexFunc(views, func(v *result.View) bool { return scrub.SameAddress(page, key(v.Page)) }); i >= 0 {
				keys[page] = key(views[i].Page)
			}
		}
		return keys[page]
	}
}

func host(page string) string {
	if address.IsKey(page) {
		return ""
	}
	name, _, _ := strings.Cut(page, "/")
	return name
}

func pathOf(page string) string { return page[len(host(page)):] }
