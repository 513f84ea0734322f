package labelling

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/pagereel/pagereel/internal/base/rowfmt"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/labels"
)

// Pictured returns what is unlabelled, with crops.
func (s *Sheet) Pictured() []Item {
	items := append([]Item{}, s.Unlabelled()...)
	for i := range items {
		s.tryPicture(&items[i])
	}
	return items
}

// Print lists what is unlabelled, with crops, and what is stale. The format is
// text, or csv for a label file whose verdicts are still to be filled in.
func (s *Sheet) Print(w io.Writer, format string) error {
	items := s.Pictured()
	if format == "csv" {
		rows := make([][]any, len(items))
		for i, item := range items {
			rows[i] = []any{item.Page, item.Kind, item.Selector, "", "", "", item.Message, item.Crop}
		}
		return rowfmt.Print(w, "csv", []string{"page", "kind", "selector", "verdict", "by", "note", "message", "crop"}, rows)
	}
	var out strings.Builder
	for _, item := range items {
		out.WriteString(item.describe() + "\n")
	}
	listLabels(&out, "Missed: a label calls it real, and nothing reported it. If it has been fixed, remove the label.", s.Missed)
	listLabels(&out, "Stale labels: the page was judged, and the finding is gone.", s.Stale)
	fmt.Fprintf(&out, "%d unlabelled, %d labelled, %s.\n", len(items), len(s.Items)-len(items), words.Count(len(s.Stale), "stale label"))
	if len(items) > 0 {
		fmt.Fprintf(&out, "Record a verdict with `pagereel label --real %s` or --false, or go through them with --ask.\n", items[0].ID)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func listLabels(out *strings.Builder, heading string, listed []labels.Label) {
	if len(listed) == 0 {
		return
	}
	out.WriteString(heading + "\n")
	for _, label := range listed {
		fmt.Fprintf(out, "  %s\n", safetext.Terminal(fmt.Sprintf("%s  %s  %s  (%s)", label.Kind, label.Page, label.Selector, label.Verdict)))
	}
	out.WriteString("\n")
}

func (s *Sheet) tryPicture(item *Item) {
	if err := s.Picture(item); err != nil {
		s.Skipped = append(s.Skipped, "no crop for "+item.ID+": "+err.Error())
	}
}

func (item Item) describe() string {
	lines := []string{fmt.Sprintf("%s  %s  %s  %s  (%s)", item.ID, item.Kind, item.Page, item.Selector, strings.Join(item.Profiles, ", ")), "        " + item.Message}
	if item.Crop != "" {
		lines = append(lines, "        "+item.Crop)
	}
	for i := range lines {
		lines[i] = safetext.Terminal(lines[i])
	}
	return strings.Join(lines, "\n") + "\n"
}

// Ask shows each unlabelled item and reads a verdict, which it records at once.
// Words after the verdict are its note.
func (s *Sheet) Ask(in io.Reader, out io.Writer, file string, template labels.Label) (recorded int, err error) {
	answers := bufio.NewScanner(in)
	for items := s.Unlabelled(); len(items) > 0; {
		s.tryPicture(&items[0])
		_, _ = fmt.Fprintf(out, "\n%s[r]eal, [f]alse, [s]kip or [q]uit, then any note (%d left): ", items[0].describe(), len(items))
		if !answers.Scan() {
			return recorded, answers.Err()
		}
		word, note, _ := strings.Cut(strings.TrimSpace(answers.Text()), " ")
		label := template
		if note != "" {
			label.Note = note
		}
		switch strings.ToLower(word) {
		case "q", "quit":
			return recorded, nil
		case "s", "skip", "":
			items = items[1:]
			continue
		case "r", "real":
			label = items[0].label(labels.Real, label)
		case "f", "false":
			label = items[0].label(labels.False, label)
		default:
			continue
		}
		if err := labels.Record(file, label); err != nil {
			return recorded, err
		}
		recorded, items = recorded+1, items[1:]
	}
	return recorded, nil
}
