package fix

import (
	"errors"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// survey is what one load of a page showed, in terms that another load shares.
type survey struct {
	analyze.Result
	// drawn and seen hold, by label, the most elements that at one moment had a box, or could be seen.
	drawn, seen map[string]int
	texts       map[textKey]reading
	// faults are all the findings of a view's first load, or those that a trial uncovered.
	faults []fault
}

func (v *survey) has(id string) bool {
	return slices.ContainsFunc(v.Findings, func(f analyze.Finding) bool { return f.ID == id })
}

type textKey struct{ label, words, state string }

// reading is a text's lowest contrast, and the ratio that WCAG asks of its size.
type reading struct{ ratio, target float64 }

// digits are left out of a text's key, so that clocks and counters keep theirs.
var digits = regexp.MustCompile(`\d+`)

func keyOf(n replay.Node) textKey {
	key := textKey{analyze.Label(n), digits.ReplaceAllString(analyze.Name(analyze.OwnText(n)), "0"), "rest"}
	if control := n.Closest(analyze.Interactive); control.Is("hover") {
		key.state = "hover"
	} else if control.Is("focus-visible") {
		key.state = "focus"
	}
	return key
}

// inspect calls look for each snapshot in which something changed, with the
// analyzer's helpers at hand. Pass.Ignored is true within what the selectors match.
func inspect(capture *replay.Capture, selectors []string, look func(*analyze.Pass, *replay.Snapshot)) error {
	probe := &analyze.Check{Name: "survey", Run: func(p *analyze.Pass) {
		for _, s := range p.Snapshots {
			if s.Read != replay.ReadUnchanged {
				look(p, s)
			}
		}
	}}
	analyzer, err := analyze.New([]*analyze.Check{probe}, analyze.Config{Ignore: selectors})
	if err != nil {
		return err
	}
	result, err := analyzer.Run(capture)
	if err == nil && result.Statuses[0].Error != "" {
		err = errors.New(result.Statuses[0].Error)
	}
	return err
}

// measure counts the elements that have one of the labels, and measures every text.
func (v *survey) measure(capture *replay.Capture, labels []string) error {
	v.drawn, v.seen, v.texts = map[string]int{}, map[string]int{}, map[textKey]reading{}
	return inspect(capture, nil, func(p *analyze.Pass, s *replay.Snapshot) {
		if s.Read == replay.ReadFull && len(labels) > 0 {
			v.count(p, s, labels)
		}
		for _, n := range p.TextInView(s) {
			target := wcagTarget(analyze.OwnText(n))
			if c, reason := p.Contrast(n, target); reason == "" && !p.Animating(n) {
				key := keyOf(n)
				if lowest, known := v.texts[key]; !known || c.Ratio < lowest.ratio {
					v.texts[key] = reading{c.Ratio, target}
				}
			}
		}
	})
}

func (v *survey) count(p *analyze.Pass, s *replay.Snapshot, labels []string) {
	drawn, seen := map[string]int{}, map[string]int{}
	for n := range s.Elements() {
		if n.Box() == nil {
			continue
		}
		if label := analyze.Label(n); slices.Contains(labels, label) {
			drawn[label]++
			// A panel parked wholly beside the page is not meant to be seen, and may be clipped.
			if box := n.Rect(); p.Seen(n) && box.X < float64(s.ClientWidth)-1 && box.Right() > 1 {
				seen[label]++
			}
			v.drawn[label], v.seen[label] = max(v.drawn[label], drawn[label]), max(v.seen[label], seen[label])
		}
	}
}

func wcagTarget(text replay.Node) float64 {
	if size := css.Px(text.Style("font-size")); size >= 24 || size >= 18.66 && css.Px(text.Style("font-weight")) >= 700 {
		return 3
	}
	return 4.5
}

// locate returns the labels and the text keys of the elements that the selectors match.
func locate(capture *replay.Capture, selectors []string) (labels []string, texts []textKey, err error) {
	err = inspect(capture, selectors, func(p *analyze.Pass, s *replay.Snapshot) {
		for n := range s.Elements() {
			if !p.Ignored(n) || n.Closest(optedOut).Exists() {
				continue
			}
			if parent := n.Parent(); !parent.IsElement() || !p.Ignored(parent) {
				if label := analyze.Label(n); !slices.Contains(labels, label) {
					labels = append(labels, label)
				}
			}
			if analyze.OwnText(n).Exists() && p.TextHits(n) != nil {
				if key := keyOf(n); !slices.Contains(texts, key) {
					texts = append(texts, key)
				}
			}
		}
	})
	return labels, texts, err
}

func optedOut(n replay.Node) bool {
	return n.HasAttr("data-pagereel-ignore") || n.HasAttr("data-genclass-ignore")
}
