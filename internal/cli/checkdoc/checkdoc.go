// Package checkdoc explains checks from their declarations: in a terminal, as JSON, and as the reference page.
package checkdoc

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

// Entry is a check's declaration as JSON.
type Entry struct {
	Name         string            `json:"name"`
	Summary      string            `json:"summary"`
	Doc          string            `json:"doc"`
	OptIn        bool              `json:"optIn"`
	Needs        []replay.Evidence `json:"needs"`
	AbstainsWhen string            `json:"abstainsWhen,omitempty"`
	Settings     []analyze.Setting `json:"settings"`
}

// Entries describes each check, with its settings under their full names.
func Entries(checks []*analyze.Check) []Entry {
	entries := make([]Entry, len(checks))
	for i, c := range checks {
		entries[i] = Entry{c.Name, c.Summary, strings.TrimSpace(c.Doc), c.OptIn, c.Needs, c.AbstainsWhen.String(), []analyze.Setting{}}
		for _, setting := range c.Settings {
			setting.Name = c.Name + "." + setting.Name
			entries[i].Settings = append(entries[i].Settings, setting)
		}
	}
	return entries
}

// List writes one line for each check.
func List(w io.Writer, checks []*analyze.Check) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, e := range Entries(checks) {
		_, _ = fmt.Fprintf(table, "%s\t%s\n", e.Name, e.summary())
	}
	_, _ = fmt.Fprintln(table, "\n\"pagereel checks KIND\" explains one, with its settings.")
	return table.Flush()
}

// Explain writes all there is to say about each check.
func Explain(w io.Writer, checks []*analyze.Check) error {
	var sections []string
	for _, e := range Entries(checks) {
		text := fmt.Sprintf("%s: %s\n\n%s\n\n%s\n", e.Name, e.summary(), e.Doc, e.requirements())
		if len(e.Settings) > 0 {
			text += "\nSettings (--set NAME=VALUE):\n"
		}
		for _, s := range e.Settings {
			text += fmt.Sprintf("  %s = %s\n      %s\n", s.Name, quantity(s), meaning(s))
		}
		sections = append(sections, text)
	}
	_, err := io.WriteString(w, strings.Join(sections, "\n"))
	return err
}

const introduction = "# Checks\n\n" +
	"<!-- Generated from the checks' declarations: go test ./internal/cli/checkdoc -update -->\n\n" +
	"`pagereel checks KIND` prints any section of this page. `--set NAME=VALUE` changes a setting, on a new scan or on an old\n" +
	"capture. An opt-in check runs only when `--checks` names it. [How findings are made](findings.md) covers what all checks\n" +
	"share: visibility, persistence, abstentions, selectors and ignoring.\n\n| Kind | Finds |\n|---|---|\n"

// Markdown returns the reference page.
func Markdown(checks []*analyze.Check) string {
	page, entries := introduction, Entries(checks)
	for _, e := range entries {
		page += fmt.Sprintf("| [%s](#%[1]s) | %s |\n", e.Name, e.summary())
	}
	for _, e := range entries {
		page += fmt.Sprintf("\n## %s\n\n%s.\n\n%s\n\n%s\n", e.Name, e.summary(), e.Doc, e.requirements())
		if len(e.Settings) > 0 {
			page += "\n| Setting | Default | Meaning |\n|---|---|---|\n"
		}
		for _, s := range e.Settings {
			page += fmt.Sprintf("| `%s` | %s | %s |\n", s.Name, quantity(s), meaning(s))
		}
	}
	return page
}

func (e Entry) summary() string {
	if e.OptIn {
		return e.Summary + " (opt-in)"
	}
	return e.Summary
}

func (e Entry) requirements() string {
	needs := make([]string, len(e.Needs))
	for i, kind := range e.Needs {
		needs[i] = string(kind)
	}
	text := "Evidence: " + strings.Join(needs, ", ") + "."
	if e.AbstainsWhen != "" {
		text += "\nAbstains on the whole page under: " + e.AbstainsWhen + "."
	}
	return text
}

func quantity(s analyze.Setting) string {
	number := strconv.FormatFloat(s.Default, 'f', -1, 64)
	if s.Unit == "" || strings.HasPrefix(s.Unit, ":") {
		return number + s.Unit
	}
	return number + " " + s.Unit
}

func meaning(s analyze.Setting) string {
	if s.Source == "" {
		return s.Doc
	}
	return s.Doc + " Source: " + s.Source + "."
}
