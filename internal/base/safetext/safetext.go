// Package safetext makes text from a web page inert where pagereel prints it.
package safetext

import (
	"strconv"
	"strings"
	"unicode"
)

// Terminal returns s as one line that cannot move the cursor, change colours or
// reorder what follows. Tabs and line breaks become spaces; other control codes
// are spelled out, as in \x1b.
func Terminal(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case r == '\t' || r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029':
			out.WriteByte(' ')
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Markdown returns s as one line of plain Markdown text, safe in a table cell.
// It makes no emphasis, HTML, image, link, autolink or @mention.
func Markdown(s string) string {
	s = markdownEscaper.Replace(strings.TrimSpace(Terminal(s)))
	// These open a list or underline a heading only at the start of a line.
	rest := strings.TrimLeft(s, "0123456789")
	digits := s[:len(s)-len(rest)]
	if rest == "" {
		return s
	}
	if digits == "" && strings.Contains("-+=", rest[:1]) ||
		digits != "" && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")) {
		return digits + `\` + rest
	}
	return s
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", `\://`, "www.", `www\.`,
	// GitHub finds mentions after it has undone escapes, so only a word joiner stops them.
	"@", "@&#8288;",
)

// MarkdownCode returns s as one code span, safe in a table cell.
func MarkdownCode(s string) string {
	s = strings.ReplaceAll(Terminal(s), "|", `\|`)
	if s == "" {
		return ""
	}
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if fence != "`" {
		s = " " + s + " "
	}
	return fence + s + fence
}

// CSV returns s as a cell that a spreadsheet shows as text and never runs as a
// formula. Quoting is still the CSV writer's job. Numbers are left alone.
func CSV(s string) string {
	if startsFormula(strings.TrimLeft(s, "'")) {
		return "'" + s
	}
	return s
}

// FromCSV undoes CSV.
func FromCSV(s string) string {
	if startsFormula(strings.TrimLeft(s, "'")) {
		return strings.TrimPrefix(s, "'")
	}
	return s
}

func startsFormula(s string) bool {
	s = strings.TrimLeft(s, " \n")
	if s == "" || !strings.Contains("=+-@\t\r", s[:1]) {
		return false
	}
	_, err := strconv.ParseFloat(s, 64)
	return err != nil || strings.Trim(s, "+-.0123456789eE") != ""
}
