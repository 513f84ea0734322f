package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/result/review"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// Compare marks each finding of the run as new or known, and lists what was fixed.
func (b *Baseline) Compare(run *review.Run, name string) {
	earlier := make([]review.Finding, len(b.Findings))
	for i, e := range b.Findings {
		earlier[i] = review.Finding{
			ID: e.ID, Kind: e.Kind, Severity: e.Severity, View: e.Page, Page: e.Page, Profile: e.Profile,
			Selector: e.Selector, Target: e.Target, Elements: e.Elements,
		}
	}
	Compare(run, earlier, name)
	b.reportLostPages(run, name)
}

// Compare is Baseline.Compare against the findings of an earlier run, which keep their pictures.
func Compare(run *review.Run, earlier []review.Finding, name string) {
	entries := make([]Entry, len(earlier))
	for i, f := range earlier {
		entries[i] = entryOf(f)
	}
	pairs := pair(entries, run)
	run.ComparedWith = name
	for i := range run.Findings {
		f := &run.Findings[i]
		was, known := pairs.matched[i]
		switch {
		case !known:
			f.Status = review.New
		case max(f.Elements, 1) > max(was.Elements, 1):
			// A new fault may be folded into an old finding.
			f.Status, f.Note = review.New, fmt.Sprintf("now on %d elements; the baseline has %d", f.Elements, was.Elements)
		case review.Worse(f.Severity, was.Severity):
			f.Status, f.Note = review.New, fmt.Sprintf("now %s; the baseline has it as %s", f.Severity, was.Severity)
		default:
			f.Status = review.Known
		}
	}
	for _, i := range pairs.fixed {
		f := earlier[i]
		f.Status = review.Fixed
		run.Fixed = append(run.Fixed, f)
	}
}

type pairing struct {
	// matched gives the entry of a finding, by the finding's index.
	matched map[int]Entry
	// fixed indexes the entries whose check judged their view and found them no more.
	fixed    []int
	unjudged []Entry
}

// identities are the ways to recognise a finding, surest first. The element's
// text goes before its position: when a sibling is inserted, the old position
// belongs to another element.
var identities = []func(Entry) string{
	func(e Entry) string { return e.Selector + "\x00" + e.Target },
	func(e Entry) string { return leaf(e.Selector) + "\x00" + e.Target },
	func(e Entry) string { return e.ID },
	func(e Entry) string { return e.Selector },
}

// leaf is what a selector says of the element itself, whatever its ancestors and siblings.
func leaf(selector string) string {
	steps := strings.Split(selector, " > ")
	return review.WithoutPositions(steps[len(steps)-1])
}

// pair matches entries to findings one to one, within a page, profile and kind.
func pair(entries []Entry, run *review.Run) pairing {
	page := pageMatcher(entries, run.Views)
	type scope struct{ page, profile, kind string }
	type key struct {
		scope
		identity string
	}
	scopeOf := func(e Entry) scope { return scope{page(e.Page), e.Profile, e.Kind} }

	pairs := pairing{matched: map[int]Entry{}}
	taken := make([]bool, len(entries))
	for _, identity := range identities {
		free := map[key][]int{}
		for i, entry := range entries {
			if k := (key{scopeOf(entry), identity(entry)}); !taken[i] && k.identity != "" {
				free[k] = append(free[k], i)
			}
		}
		for i, f := range run.Findings {
			k := key{scopeOf(entryOf(f)), identity(entryOf(f))}
			if _, done := pairs.matched[i]; !done && len(free[k]) > 0 {
				pairs.matched[i], taken[free[k][0]] = entries[free[k][0]], true
				free[k] = free[k][1:]
			}
		}
	}

	hidden := map[[2]string]bool{}
	for _, f := range run.Findings {
		if graph.HidesPage(f.Kind) {
			hidden[[2]string{f.View, f.Profile}] = true
		}
	}
	judged := map[scope]*review.View{}
	for i, view := range run.Views {
		if view.NotMeasured != "" || view.CutShort || hidden[[2]string{view.Page, view.Profile}] {
			continue
		}
		for _, check := range view.Checks {
			if check.Decided() {
				judged[scope{page(view.Page), view.Profile, check.Kind}] = &run.Views[i]
			}
		}
	}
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

// pageMatcher drops the host from page keys when each side has only one, so
// that a baseline made on one deployment gates another. A key that was scrubbed
// by other rules is mapped to the page that it stands for.
func pageMatcher(entries []Entry, views []review.View) func(string) string {
	before, now := map[string]bool{}, map[string]bool{}
	for _, entry := range entries {
		before[host(entry.Page)] = true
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
			if i := slices.IndexFunc(views, func(v review.View) bool { return scrub.SameAddress(page, key(v.Page)) }); i >= 0 {
				keys[page] = key(views[i].Page)
			}
		}
		return keys[page]
	}
}

func host(page string) string {
	name, _, _ := strings.Cut(page, "/")
	return name
}

func pathOf(page string) string { return page[len(host(page)):] }
