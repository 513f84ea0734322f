// Package render writes a run for a terminal, and a walk's graph as text, DOT or Mermaid.
package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/result"
)

// Text writes a run for a person.
func Text(out io.Writer, run *result.Run) error {
	p := page{colour: console.Colour(out)}
	switch w := run.OnlyWalk(); {
	case run.Comparison != nil:
		p.comparison(run)
	case w == nil:
		p.scan(run)
	case w.Diff != nil:
		p.diff(run, w)
	default:
		p.walk(run, w)
	}
	if gate := document.GateOf(run); gate != nil && run.Comparison == nil {
		p.gate(gate)
	}
	_, err := io.WriteString(out, p.String())
	return err
}

// page collects lines in which the app's own text cannot act on a terminal.
type page struct {
	strings.Builder
	colour bool
}

// span is text in a style, which is an SGR code or "".
type span struct{ style, text string }

func (p *page) spans(spans ...span) {
	for _, s := range spans {
		if text := safetext.Terminal(s.text); p.colour && s.style != "" {
			p.WriteString("\x1b[" + s.style + "m" + text + "\x1b[0m")
		} else {
			p.WriteString(text)
		}
	}
	p.WriteString("\n")
}

func (p *page) line(format string, args ...any) {
	p.WriteString(strings.TrimRight(safetext.Terminal(fmt.Sprintf(format, args...)), " ") + "\n")
}

func (p *page) heading(format string, args ...any) {
	if p.Len() > 0 {
		p.line("")
	}
	p.line(format, args...)
}

func (p *page) list(heading string, items []string) {
	if len(items) > 0 {
		p.heading("%s (%d)", heading, len(items))
	}
	for _, item := range items {
		p.line("  • %s", item)
	}
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

func (p *page) gate(g *document.Gate) {
	if g.Baseline == "" {
		p.line("%d waived.", len(g.Waived))
	} else {
		p.line("Findings against %s: %d new, %d known, %d waived, %d fixed.", g.Baseline, len(g.New), len(g.Known), len(g.Waived), len(g.Fixed))
	}
	for _, f := range g.New {
		if f.Note != "" {
			p.line("  %s on %s in %s (%s): %s", f.Kind, f.Selector, f.Page, f.Profile, f.Note)
		}
	}
	for _, notice := range g.Notices {
		p.line("  %s", notice)
	}
	if len(g.Fixed) > 0 {
		p.line("  `pagereel accept` drops the fixed ones from the baseline, so that they fail if they come back.")
	}
}
