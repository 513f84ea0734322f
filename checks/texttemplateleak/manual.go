package texttemplateleak

import (
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/replay"
)

// manualSamples is how many samples of one syntax make a page a manual of it.
const manualSamples = 3

var (
	// subject leaves out a bare "template", which is in the name of many a theme.
	subject    = regexp.MustCompile(`(?i)\b(?:templating|template (?:syntax|language|tags?|context)|placeholders?|variables?|merge (?:tags?|fields?))\b`)
	delimited  = regexp.MustCompile(`\{[^{}]*\}|<%.*?%>`)
	firstName  = regexp.MustCompile(`\w[\w.]*`)
	headingTag = regexp.MustCompile(`^h[1-6]$`)
)

// manual tells template syntax that a page talks about from syntax that leaked.
type manual struct {
	// samples holds, by pattern, the first name in each piece of that syntax in the page's code.
	samples map[string][]string
	// headings are in document order.
	headings []replay.Node
}

func readManual(s *replay.Snapshot) *manual {
	m := &manual{samples: map[string][]string{}}
	for i := 0; i < s.Len(); i++ {
		switch n := s.At(i); {
		case n.Box() == nil:
		case headingTag.MatchString(n.Tag()):
			m.headings = append(m.headings, n)
		case slices.Contains([]string{"code", "pre", "kbd", "samp", "tt"}, n.Tag()):
			m.addSamples(n.TextContent())
			i = n.End() - 1
		}
	}
	return m
}

func (m *manual) addSamples(code string) {
	for _, known := range patterns {
		if !known.isSyntax() {
			continue
		}
		for _, sample := range known.expression.FindAllString(code, -1) {
			m.samples[known.id] = append(m.samples[known.id], firstName.FindString(sample))
		}
	}
}

func (m *manual) explains(match prose.Match) bool {
	samples := m.samples[match.Pattern]
	return len(samples) >= manualSamples || slices.Contains(samples, firstName.FindString(match.Found())) ||
		slices.ContainsFunc(m.titlesOver(match.Node), func(title replay.Node) bool {
			return subject.MatchString(delimited.ReplaceAllString(title.TextContent(), " "))
		})
}

// titlesOver returns the heading before a text, and the caption and header cells of its table.
func (m *manual) titlesOver(text replay.Node) (titles []replay.Node) {
	for _, heading := range m.headings {
		if heading.Index() < text.Index() {
			titles = []replay.Node{heading}
		}
	}
	for n := range text.Closest(func(above replay.Node) bool { return above.Tag() == "table" }).Descendants() {
		if n.Tag() == "th" || n.Tag() == "caption" {
			titles = append(titles, n)
		}
	}
	return titles
}
