package tuning

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/rowfmt"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/words"
)

// Verdict sums the comparison up in a sentence.
func (c *Comparison) Verdict() string {
	return fmt.Sprintf("%s gained, %d lost and %d unchanged; %s flipped.", words.Count(len(c.Gained), "finding"), len(c.Lost), c.Kept, words.Count(len(c.Flips), "gate verdict"))
}

// Print writes the comparison for a terminal.
func (c *Comparison) Print(w io.Writer) error {
	var out strings.Builder
	fmt.Fprintf(&out, "Analysis %s against %s\n", strings.Join(c.After, ", "), strings.Join(c.Before, ", "))
	printFindings(&out, "Gained", c.Gained)
	printFindings(&out, "Lost", c.Lost)
	if len(c.Flips) > 0 {
		out.WriteString("\nGates that flip\n")
	}
	for _, f := range c.Flips {
		fmt.Fprintf(&out, "  %s: %s (%s) to %s (%s)\n", safetext.Terminal(strings.TrimSpace(f.After.Gate+" "+f.After.Kind)),
			f.Before.Verdict, figure(f.Before.Value), f.After.Verdict, figure(f.After.Value))
	}
	_, err := fmt.Fprintf(w, "%s\n%s\n", &out, c.Verdict())
	return err
}

func printFindings(out *strings.Builder, title string, findings []Labelled) {
	const mostShown = 20
	for _, verdict := range []string{"real", "planted", "false", "unlabelled", "side-effect", "there-before"} {
		group := slices.DeleteFunc(slices.Clone(findings), func(f Labelled) bool { return f.Verdict != verdict })
		if len(group) == 0 {
			continue
		}
		name := cmp.Or(map[string]string{"real": "labelled real", "false": "labelled false"}[verdict], verdict)
		fmt.Fprintf(out, "\n%s, %s (%d)\n", title, name, len(group))
		for _, f := range group[:min(len(group), mostShown)] {
			fmt.Fprintf(out, "  %s\n      %s\n", safetext.Terminal(strings.Join([]string{f.Kind, f.Page, f.Profile, f.Selector}, "  ")), safetext.Terminal(f.Message))
		}
		if len(group) > mostShown {
			fmt.Fprintf(out, "  and %d more; --json lists them all\n", len(group)-mostShown)
		}
	}
}

func figure(value *float64) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprintf("%.3f", *value)
}

// Print writes the sweep for a terminal.
func (s *Sweep) Print(w io.Writer) error {
	var rows [][]any
	for _, p := range s.Points {
		rows = append(rows, []any{p.Value, p.Findings, fmt.Sprintf("%d/%d", p.Found, p.Known), figure(p.Recall), p.ConfirmedFalse, p.Unlabelled, p.Views, figure(p.Rate)})
	}
	if err := rowfmt.Print(w, "table", []string{s.Setting, "findings", "found", "recall", "false", "unlabelled", "views", "false rate"}, rows); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\nRecall is over planted faults, cases and findings labelled real. The false rate counts unlabelled findings as false.\n")
	return err
}
