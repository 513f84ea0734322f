package analyze

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/web/address"
	"github.com/pagereel/pagereel/replay"
)

// findings folds the faults that share an id, in order of first report.
func (p *Pass) findings() []Finding {
	var ids []string
	groups := map[string][]Fault{}
	for _, fault := range p.faults {
		id := p.idOf(fault)
		if groups[id] == nil {
			ids = append(ids, id)
		}
		groups[id] = append(groups[id], fault)
	}
	findings := make([]Finding, len(ids))
	for i, id := range ids {
		findings[i] = p.fold(id, groups[id])
	}
	return findings
}

// rowNumber matches the number that ends an id or a test id, and captures what leads up to it.
var rowNumber = regexp.MustCompile(`((?:#|data-testid=")[^\s"]*?)\d+\b`)

func (p *Pass) idOf(fault Fault) string {
	parts := []string{p.check.Name, cmp.Or(p.key(), route(fault.Snapshot.URL)), p.Capture.Manifest.Profile.Name, fault.Key, fault.State}
	for n := fault.Node; n.Exists() && !fault.PerPage; n = scopeOf(n) {
		name := identity(n)
		if fault.AnyRow {
			name = rowNumber.ReplaceAllString(name, "$1")
		}
		parts = append(parts, name)
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}

// key names a checkpoint or a story; "" for a page that goes by its address.
func (p *Pass) key() string { return address.KeyOf(p.Capture.Manifest.URL) }

// pageURL drops a fragment that is an anchor, and keeps one that is a route.
func pageURL(address string) string {
	page, fragment, _ := strings.Cut(address, "#")
	if strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!") {
		return address
	}
	return page
}

// route is a page's address without its origin.
func route(address string) string {
	u, err := url.Parse(pageURL(address))
	if err != nil {
		return address
	}
	return cmp.Or(strings.TrimSuffix(u.Path, "index.html"), "/") + "?" + u.RawQuery + "#" + u.Fragment
}

func (p *Pass) fold(id string, faults []Fault) Finding {
	lead := faults[0]
	for _, fault := range faults[1:] {
		if cmp.Or(fault.Severity.Rank()-lead.Severity.Rank(), cmp.Compare(round(fault.Harm), round(lead.Harm)), p.showing(fault)-p.showing(lead)) > 0 {
			lead = fault
		}
	}
	f := Finding{
		ID: id, Kind: p.check.Name, Severity: cmp.Or(lead.Severity, Medium),
		URL: address.WithKey(pageURL(lead.Snapshot.URL), p.key()), Profile: p.Capture.Manifest.Profile.Name,
		Selector: "html", Elements: p.elements(lead, faults), Target: "page",
		Message: lead.Message, Measured: tidy(lead.Measured), Threshold: lead.Threshold,
		Basis: cmp.Or(lead.Basis, "measured"), State: cmp.Or(lead.State, "rest"), Scheme: scheme(lead.Snapshot),
		Rule: p.sourceRule(lead), Capture: p.Capture.Manifest.ID, Visit: p.Visit.ID, Snapshot: lead.Snapshot.ID,
	}
	f.Count = max(1, len(f.Elements))
	if n := lead.Node; n.Exists() {
		f.Selector, f.Component, f.Target = p.Selector(n), p.Component(n), Describe(n)
		if len(faults) > 1 && len(f.Elements) > 1 && !lead.PerPage {
			f.Selector = Label(n)
		}
		if scope := scopeOf(n); scope.Exists() {
			f.Within = p.UniqueSelector(scope)
		}
		if n = drawn(p.shown(lead)); n.Box() != nil {
			r := n.ViewportRect()
			f.Snapshot, f.Rect = n.Snapshot().ID, &replay.Rect{X: round(r.X), Y: round(r.Y), Width: round(r.Width), Height: round(r.Height)}
		}
	}
	if shown := pictured(p.Capture.Snapshot(f.Snapshot)); shown != nil {
		f.Snapshot = shown.ID
	}
	if lead.Suggestion != (Suggestion{}) {
		f.Suggestion = p.suggestion(lead, faults, &f)
	}
	return f
}

func (p *Pass) elements(lead Fault, faults []Fault) []string {
	elements := []string{}
	ids, selectors := map[int32]bool{}, map[string]bool{}
	for _, fault := range slices.Concat([]Fault{lead}, faults) {
		for _, n := range slices.Concat([]replay.Node{fault.Node}, fault.Others) {
			if !n.Exists() || ids[n.ID()] || p.Ignored(n) {
				continue
			}
			ids[n.ID()] = true
			if selector := p.UniqueSelector(n); !selectors[selector] {
				selectors[selector] = true
				elements = append(elements, selector)
			}
		}
	}
	return elements
}

// shown returns the fault's element where it is seen best. A fault in a state shows only in its own snapshot.
func (p *Pass) shown(fault Fault) replay.Node {
	if fault.State != "" {
		return fault.Node
	}
	return p.BestView(fault.Node)
}

// BestView returns n in a pictured snapshot that has it in view, when its own has not.
func (p *Pass) BestView(n replay.Node) replay.Node {
	if p.InViewport(n) {
		return n
	}
	for _, s := range p.Snapshots {
		if there := s.Node(n.ID()); s.Pictured && p.InViewport(there) {
			return there
		}
	}
	return n
}

// maxListed is the most elements that a suggestion names one by one.
const maxListed = 12

func (p *Pass) suggestion(lead Fault, faults []Fault, f *Finding) *Suggestion {
	s := lead.Suggestion
	if s.CSS == "" {
		return &s
	}
	if s.Selector != "" {
		// Folded faults may each name an element of their own to change.
		named := []string{s.Selector}
		for _, fault := range faults {
			if other := fault.Suggestion; other.CSS == s.CSS && other.Selector != "" && !slices.Contains(named, other.Selector) && len(named) < maxListed {
				named = append(named, other.Selector)
			}
		}
		s.Selector = strings.Join(named, ", ")
		return &s
	}
	// The short selector would also restyle any healthy elements that it matches.
	selectors := []string{f.Selector}
	if n := lead.Node; n.Exists() && f.Within == "" && len(lead.Others) == 0 && len(f.Elements) <= maxListed &&
		(!hasName(n) || p.names(n.Snapshot()).count(n) != len(f.Elements)) {
		selectors = slices.Clone(f.Elements)
	}
	for i := range selectors {
		selectors[i] += map[string]string{"hover": ":hover", "focus": ":focus-visible"}[lead.State]
	}
	s.Selector = strings.Join(selectors, ", ")
	if strings.Contains(s.Selector, ":nth-of-type(") || f.Within != "" {
		s.Note = strings.TrimSpace(s.Note + " Make the change in the component that renders this element.")
	}
	return &s
}

func scheme(s *replay.Snapshot) string {
	html := s.HTML()
	if s.PageView().Capture().Manifest.Profile.Dark || s.MatchesMedia("(prefers-color-scheme: dark)") ||
		slices.Contains(strings.Fields(html.Attr("class")), "dark") || html.Attr("data-theme") == "dark" {
		return "dark"
	}
	return "light"
}

// tidy rounds measurements, and drops those that JSON cannot hold.
func tidy(measured map[string]any) map[string]any {
	tidied := make(map[string]any, len(measured))
	for name, value := range measured {
		if narrow, ok := value.(float32); ok {
			value = float64(narrow)
		}
		if number, ok := value.(float64); ok {
			if math.IsNaN(number) || math.IsInf(number, 0) {
				continue
			}
			value = round(number)
		}
		tidied[name] = value
	}
	return tidied
}

func round(x float64) float64 { return math.Round(x*1000)/1000 + 0 }
