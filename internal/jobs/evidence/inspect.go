package evidence

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/report/htmlreport"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/replay"
)

// Element is what a capture holds of one element, and what the checks made of it.
type Element struct {
	Selector string `json:"selector"`
	Target   string `json:"target"`
	URL      string `json:"url"`
	Profile  string `json:"profile"`
	Capture  string `json:"capture"`
	Snapshot int32  `json:"snapshot"`
	Node     int32  `json:"node"`
	// Box is in the document; nil for an element that has none.
	Box *replay.Rect `json:"box"`
	// Sight says whether a visitor sees it, and if not, why.
	Sight  string            `json:"sight"`
	Styles map[string]string `json:"styles"`
	// Rules are in source order.
	Rules     []Rule             `json:"rules"`
	Hits      []Hit              `json:"hits"`
	Decisions []analyze.Decision `json:"decisions"`
	// Picture is the path of a JPEG in the store's cache; "" when no screenshot shows the element.
	Picture string `json:"picture,omitempty"`
}

// Rule is one that matches an element.
type Rule struct {
	*analyze.SourceRule
	Declarations string `json:"declarations"`
}

// Hit is what lay under one point of an element, the topmost first.
type Hit struct {
	X     float32  `json:"x"`
	Y     float32  `json:"y"`
	Stack []string `json:"stack"`
}

// Inspector reads stored captures, and needs no browser.
type Inspector struct {
	Store    store.Store
	Analyzer *analyze.Analyzer
	// Ignore is the analyzer's list.
	Ignore []string
}

// Finding returns the latest stored finding with an id, and the evidence of its first element.
func (in Inspector) Finding(id string) (*analyze.Finding, Element, error) {
	f, err := storedFinding(in.Store, id)
	if f == nil || err != nil {
		return nil, Element{}, cmp.Or(err, fmt.Errorf("no analysis in %s has a finding with the id %q; --json and `pagereel query 'from findings'` give the ids", in.Store.Dir, id))
	}
	capture, err := replay.Open(cmp.Or(in.Store.CaptureDir(f.Capture), f.Capture))
	if err != nil {
		return nil, Element{}, err
	}
	s := capture.Snapshot(f.Snapshot)
	if s == nil {
		return nil, Element{}, fmt.Errorf("%s lacks the snapshot %d that the finding names", capture.Name(), f.Snapshot)
	}
	p, err := analyze.Inspect(s.PageView(), in.Ignore)
	if err != nil {
		return nil, Element{}, err
	}
	subject := s.HTML()
	for n := range s.Elements() {
		if len(f.Elements) > 0 && p.UniqueSelector(n) == f.Elements[0] {
			subject = n
			break
		}
	}
	element, err := in.describe(p, subject)
	return f, element, err
}

func storedFinding(s store.Store, id string) (*analyze.Finding, error) {
	row, found := s.LatestFinding(strings.ToLower(strings.TrimSpace(id)))
	if !found {
		return nil, nil
	}
	f := &analyze.Finding{}
	return f, json.Unmarshal([]byte(row.JSON), f)
}

// Matches returns the evidence of the first elements that match a selector in some captures, and how many match in all.
func (in Inspector) Matches(dirs []string, selector string, most int) (elements []Element, total int, err error) {
	for _, dir := range dirs {
		capture, err := replay.Open(dir)
		if err != nil {
			return nil, 0, err
		}
		p, nodes, err := in.firstMatches(capture, selector)
		if err != nil {
			return nil, 0, err
		}
		total += len(nodes)
		for _, n := range nodes[:min(len(nodes), most-len(elements))] {
			element, err := in.describe(p, p.BestView(n))
			if err != nil {
				return nil, 0, err
			}
			elements = append(elements, element)
		}
	}
	return elements, total, nil
}

// firstMatches looks after the user's steps, or else at rest, and then at every other moment of the capture.
func (in Inspector) firstMatches(capture *replay.Capture, selector string) (*analyze.Pass, []replay.Node, error) {
	var moments []*replay.Snapshot
	for _, visit := range capture.Visits() {
		moments = append(moments, slices.DeleteFunc(slices.Clone(visit.Snapshots), func(s *replay.Snapshot) bool { return s.Read != replay.ReadFull })...)
	}
	first := analyze.AtRest(capture)
	for _, s := range moments {
		if s.Reason == replay.ReasonStep {
			first = s
		}
	}
	if first == nil {
		return nil, nil, nil
	}
	for _, s := range append([]*replay.Snapshot{first}, moments...) {
		if nodes, err := analyze.Select(s, selector); err != nil {
			return nil, nil, err
		} else if len(nodes) > 0 {
			p, err := analyze.Inspect(s.PageView(), in.Ignore)
			return p, nodes, err
		}
	}
	return nil, nil, nil
}

func (in Inspector) describe(p *analyze.Pass, n replay.Node) (e Element, err error) {
	s, m := n.Snapshot(), p.Capture.Manifest
	e = Element{
		Selector: p.UniqueSelector(n), Target: analyze.Describe(n), URL: m.URL, Profile: m.Profile.Name, Capture: m.ID, Snapshot: s.ID, Node: n.ID(),
		Sight: sight(p, n), Styles: map[string]string{}, Rules: []Rule{}, Hits: hitsOn(p, n),
	}
	if n.Box() != nil {
		e.Box = new(n.Rect())
		for _, property := range m.StyleProperties {
			e.Styles[property] = n.Style(property)
		}
	}
	for _, rule := range p.RulesOf(n, "") {
		e.Rules = append(e.Rules, Rule{p.SourceOf(s, rule), rule.Declarations})
	}
	if e.Decisions, err = in.Analyzer.Decisions(n); err != nil || !p.InViewport(n) {
		return e, cmp.Or(err, p.Err())
	}
	jpeg, err := htmlreport.Picture(s, n.ViewportRect())
	if jpeg != nil {
		e.Picture = filepath.Join(in.Store.Dir, "cache", "crops", fmt.Sprintf("%s-%d.jpg", store.Slug(m.ID), n.ID()))
		err = atomicfile.WritePrivate(e.Picture, jpeg)
	}
	return e, cmp.Or(err, p.Err())
}

func sight(p *analyze.Pass, n replay.Node) string {
	switch {
	case n.Box() == nil:
		return "it has no box, as under display: none or contents"
	case p.Hidden(n):
		return "it is hidden or transparent"
	case !p.Seen(n):
		return "it is under 2 px across, clipped away, or off the page"
	case p.Ignored(n):
		return "it is seen, but --ignore or data-pagereel-ignore leaves it out"
	case !p.Visible(n):
		return "it is seen, but lies under aria-hidden or inert, which most checks leave alone"
	case !p.InViewport(n):
		return "it is visible, on no screen that was recorded"
	}
	return "it is visible"
}

func hitsOn(p *analyze.Pass, n replay.Node) []Hit {
	const most = 3
	hits, recorded := []Hit{}, slices.Concat(p.TextHits(n), n.Hits())
	for _, hit := range recorded {
		shown := Hit{X: hit.X, Y: hit.Y}
		for _, id := range hit.Stack {
			shown.Stack = append(shown.Stack, cmp.Or(analyze.Label(n.Snapshot().Node(id)), "(gone)"))
		}
		if len(hits) < most && !slices.ContainsFunc(hits, func(h Hit) bool { return slices.Equal(h.Stack, shown.Stack) }) {
			hits = append(hits, shown)
		}
	}
	return hits
}
