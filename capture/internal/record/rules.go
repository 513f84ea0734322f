package record

import (
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
)

// SheetReading is one stylesheet as the probe read it. One that is stored already has only Digest and Inactive.
type SheetReading struct {
	Digest string
	// Inactive indexes the rules whose conditions do not hold.
	Inactive []int32

	Origin, URL string
	Readable    bool
	// Text is the content of a style element.
	Text  string
	Rules []RuleReading
}

// RuleReading is one rule as the probe read it.
type RuleReading struct {
	Type, Selector, Declarations, Conditions string
	// Written is the rule's prelude as its source has it.
	Written string
}

// UseReading is one use of a sheet. Sheet, and each match's Rule, are indexes into the readings.
type UseReading struct {
	format.SheetUse
	Matches []format.RuleMatch
}

// Rules holds a capture's stylesheets, each stored once however often it is read.
type Rules struct {
	sheets  []format.Sheet
	rules   []format.Rule
	uses    []format.SheetUse
	matches []format.RuleMatch
	known   map[string]storedSheet
}

type storedSheet struct{ id, firstRule int32 }

// Digests names the sheets that are stored.
func (r *Rules) Digests() []string { return slices.AppendSeq([]string{}, maps.Keys(r.known)) }

// Add records the CSS of one snapshot. source returns the text of a file, or "".
func (r *Rules) Add(snapshot int32, sheets []SheetReading, uses []UseReading, source func(url string) string) {
	stored := make([]storedSheet, len(sheets))
	for i := range sheets {
		stored[i] = r.store(&sheets[i], source)
	}
	for _, use := range uses {
		sheet, row := stored[use.Sheet], use.SheetUse
		row.Snapshot, row.Sheet = snapshot, sheet.id
		for _, rule := range sheets[use.Sheet].Inactive {
			row.Inactive = append(row.Inactive, sheet.firstRule+rule)
		}
		r.uses = append(r.uses, row)
		for _, match := range use.Matches {
			match.Snapshot, match.Rule = snapshot, sheet.firstRule+match.Rule
			for i, value := range match.VarValues {
				match.VarValues[i] = shortenData(value)
			}
			r.matches = append(r.matches, match)
		}
	}
}

func (r *Rules) store(sheet *SheetReading, source func(url string) string) storedSheet {
	if stored, known := r.known[sheet.Digest]; known {
		return stored
	}
	stored := storedSheet{int32(len(r.sheets)), int32(len(r.rules))}
	if r.known == nil {
		r.known = map[string]storedSheet{}
	}
	r.known[sheet.Digest] = stored
	r.sheets = append(r.sheets, format.Sheet{ID: stored.id, Origin: sheet.Origin, URL: URL(sheet.URL), Readable: sheet.Readable})
	lines := locateRules(sourceOf(sheet, source))
	for _, rule := range sheet.Rules {
		r.rules = append(r.rules, format.Rule{
			ID: int32(len(r.rules)), Sheet: stored.id, Type: rule.Type, Selector: rule.Selector,
			Declarations: Cut(shortenData(rule.Declarations), MaxText), Conditions: rule.Conditions, Line: lines.next(rule.Written),
		})
	}
	return stored
}

// sourceOf returns a sheet's text and the line of its file on which that starts.
func sourceOf(sheet *SheetReading, source func(url string) string) (text string, firstLine int32) {
	if sheet.URL == "" || len(sheet.Rules) == 0 {
		return "", 0
	}
	// The HTML parser has made every line ending of a style element a line feed.
	file := strings.ReplaceAll(source(sheet.URL), "\r\n", "\n")
	if sheet.Origin != "style" {
		return file, 1
	}
	before, _, found := strings.Cut(file, sheet.Text)
	if !found {
		return "", 0
	}
	return sheet.Text, int32(strings.Count(before, "\n")) + 1
}
