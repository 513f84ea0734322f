package evidence

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/result"
)

// shownStyles are those that the text has. JSON has all that were recorded.
var shownStyles = strings.Fields("display position z-index visibility opacity overflow-x overflow-y color background-color font-size pointer-events transform")

// Print writes an element for people.
func (e Element) Print(w io.Writer) error {
	var out strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&out, "  %-8s %s\n", label, safetext.Terminal(fmt.Sprintf(format, args...)))
	}
	fmt.Fprintln(&out, safetext.Terminal(e.Selector+"  "+e.Target))
	line("page", "%s (%s), snapshot %d, node %d", e.URL, e.Profile, e.Snapshot, e.Node)
	if b := e.Box; b != nil {
		line("box", "%.0f by %.0f px at %.0f, %.0f", b.Width, b.Height, b.X, b.Y)
		var styles []string
		for _, property := range shownStyles {
			styles = append(styles, property+": "+e.Styles[property])
		}
		line("styles", "%s", strings.Join(styles, "; "))
	}
	line("sight", "%s", e.Sight)
	for _, rule := range e.Rules {
		place := ""
		if rule.Line > 0 {
			place = fmt.Sprintf("  %s:%d", path.Base(rule.File), rule.Line)
		}
		line("rule", "%s { %s }%s", words.Clip(rule.Selector, 80), words.Clip(rule.Declarations, 200), place)
	}
	for _, hit := range e.Hits {
		line("hit", "at %.0f, %.0f from the top down: %s", hit.X, hit.Y, strings.Join(hit.Stack, ", "))
	}
	line("picture", "%s", cmp.Or(e.Picture, "none shows it"))
	for _, verdict := range []analyze.Verdict{analyze.Reported, analyze.Yielded, analyze.Undecided, analyze.NotRun} {
		for _, d := range e.decided(verdict) {
			line("check", "%s: %s", d.Check, sentenceOf(d))
		}
	}
	for _, quiet := range []struct {
		verdict analyze.Verdict
		said    string
	}{{analyze.Passed, "found nothing wrong with it"}, {analyze.Unconcerned, "had nothing to say of it"}} {
		var names []string
		for _, d := range e.decided(quiet.verdict) {
			names = append(names, d.Check)
		}
		if len(names) > 0 {
			line("checks", "%s: %s", quiet.said, strings.Join(names, ", "))
		}
	}
	_, err := io.WriteString(w, out.String()+"\n")
	return err
}

func (e Element) decided(verdict analyze.Verdict) []analyze.Decision {
	return slices.DeleteFunc(slices.Clone(e.Decisions), func(d analyze.Decision) bool { return d.Verdict != verdict })
}

func sentenceOf(d analyze.Decision) string {
	switch d.Verdict {
	case analyze.Reported:
		return "reported. " + d.Detail
	case analyze.Yielded:
		return "left it to a check that says it better. " + d.Detail
	case analyze.Undecided:
		return fmt.Sprintf("undecided, since %s (%s)", result.ReasonSentence(d.Reason), d.Reason)
	default:
		return "did not run. " + d.Detail
	}
}
