package record

import (
	"crypto/sha256"
	"io"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
)

// SheetReading is one stylesheet as the probe read it.
type SheetReading struct {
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
	Holds   bool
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
	known   map[[sha256.Size]byte]storedSheet
}

type storedSheet struct{ id, firstRule int32 }

// Add records the CSS of one snapshot. source returns the text of a file, or "".
func (r *Rules) Add(snapshot int32, sheets []SheetReading, uses []UseReading, source func(url string) string) {
	stored := make([]storedSheet, len(sheets))
	for i := range sheets {
		stored[i] = r.store(&sheets[i], source)
	}
	for _, use := range uses {
		sheet, row := stored[use.Sheet], use.SheetUse
		row.Snapshot, row.Sheet = snapshot, sheet.id
		for i, rule := range sheets[use.Sheet].Rules {
			if !rule.Holds {
				row.Inactive = append(row.Inactive, sheet.firstRule+int32(i))
			}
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
	digest := sha256.New()
	_, _ = io.WriteString(digest, sheet.Origin+"\x00"+sheet.URL)
	for _, rule := range sheet.Rules {
		_, _ = io.WriteString(digest, "\x00"+rule.Conditions+rule.Selector+"{"+rule.Declarations)
	}
	key := [sha256.Size]byte(digest.Sum(nil))
	if stored, known := r.known[key]; known {
		return stored
	}
	stored := storedSheet{int32(len(r.sheets)), int32(len(r.rules))}
	if r.known == nil {
		r.known = map[[sha256.Size]byte]storedSheet{}
	}
	r.known[key] = stored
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
