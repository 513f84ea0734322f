// Package prose finds the text that checks read, and the text that they leave alone.
package prose

import (
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/replay"
)

// Run is the text of adjacent text nodes, which frameworks split at every inserted value.
type Run struct {
	// Node is the first of the nodes that is not all white space.
	Node replay.Node
	Text string
}

// Match is one pattern found in a Run.
type Match struct {
	Pattern string
	// Start and End are byte offsets in the run's text.
	Start, End int
	Run
}

// Found returns the matched text.
func (m Match) Found() string { return m.Text[m.Start:m.End] }

// Element returns the element that draws the text.
func (m Match) Element() replay.Node { return m.Node.Parent().Closest(HasBox) }

// HasBox reports whether n is laid out, which a slot is not.
func HasBox(n replay.Node) bool { return n.Box() != nil }

// Excerpt returns the match with up to 20 characters on each side.
func (m Match) Excerpt() string {
	const context = 20
	before, after := []rune(m.Text[:m.Start]), []rune(m.Text[m.End:])
	text := string(before[max(0, len(before)-context):]) + m.Found() + string(after[:min(context, len(after))])
	return words.Collapse(text)
}

// Scanner searches all of a page's visible prose, above and below the fold.
type Scanner struct {
	Pass *analyze.Pass
	// Find returns the patterns in a run. It sees nearly all text, so it should start with a cheap test.
	Find func(Run) []Match

	found []Match
	read  *replay.Snapshot
}

// Matches returns what Find finds in s. Snapshots must come in order.
func (sc *Scanner) Matches(s *replay.Snapshot) (visible []Match) {
	// Only a full read can change text, but any read can show or hide it.
	if sc.read == nil || s.Read == replay.ReadFull {
		sc.search(s)
	}
	sc.Pass.Judged(replay.Node{})
	for _, m := range sc.found {
		if m.Node = s.Node(m.Node.ID()); sc.Pass.Visible(m.Node) {
			visible = append(visible, m)
		}
	}
	return visible
}

func (sc *Scanner) search(s *replay.Snapshot) {
	sc.found, sc.read = sc.found[:0], s
	for i := 0; i < s.Len(); i++ {
		n := s.At(i)
		if !n.IsText() || n.Box() == nil || isBlank(n.Text()) {
			continue
		}
		run := Run{n, n.Text()}
		for ; i+1 < s.Len(); i++ {
			next := s.At(i + 1)
			if (!next.IsText() && next.Tag() != "#comment") || next.Parent() != n.Parent() {
				break
			}
			if next.IsText() {
				run.Text += next.Text()
			}
		}
		if matches := sc.Find(run); len(matches) > 0 && !Verbatim(n) {
			sc.found = append(sc.found, matches...)
		}
	}
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// Count returns how many of the matches are of one pattern.
func Count(matches []Match) map[string]int {
	counts := map[string]int{}
	for _, m := range matches {
		counts[m.Pattern]++
	}
	return counts
}
