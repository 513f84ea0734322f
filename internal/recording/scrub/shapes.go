package scrub

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// pieces splits "Zx81PathTok" into Zx, 81, Path and Tok.
	pieces = regexp.MustCompile(`\d+|[A-Z]?[a-z]+|[A-Z]+`)
	runs   = regexp.MustCompile(`[A-Za-z0-9]{8,}`)
	uuid   = regexp.MustCompile(`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	// A bug leaves these where a value should be, and checks look for them.
	telltale   = regexp.MustCompile(`(?i)^(undefined|null|none|nil|nan|true|false|\*+)$|^\[object|\{\{|\$\{|<%|%7B%7B`)
	tokenChars = regexp.MustCompile(`^[!-~]{8,}$`)
	ordinary   = regexp.MustCompile(`^(?:[A-Za-z_.-]{1,15}|(?:https?:|[/#]).*|.*[()].*)$`)
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func onlyDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// isCode reports whether a value could be a PIN or a one-time code.
func isCode(value string) bool { return onlyDigits(value) && len(value) >= 4 && len(value) <= 8 }

func alphanumerics(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// couldBeToken rules out words, paths, CSS values and the marks of a bug.
func couldBeToken(value string) bool {
	return tokenChars.MatchString(value) && !ordinary.MatchString(value) && !telltale.MatchString(value)
}

// looksIssued tells "a1b2c3d4" from "blue-widget-2024".
func looksIssued(value string) bool {
	if !couldBeToken(value) {
		return false
	}
	for _, run := range runs.FindAllString(value, -1) {
		if hasDigit(run) && len(pieces.FindAllString(run, 3)) == 3 {
			return true
		}
	}
	return uuid.MatchString(value) || isDense(value)
}

// isDense reports whether a value is long and changes between cases and digits
// more often than a name does. Hashes and UUIDs, which name public things, have one case.
func isDense(value string) bool {
	const shortest, longestPiece = 16, 2.7
	if len(value) < shortest || strings.ToLower(value) == value || strings.ToUpper(value) == value || !couldBeToken(value) {
		return false
	}
	letters := alphanumerics(value)
	if len(letters) < shortest || len(value)-len(letters) > len(value)/6 {
		return false
	}
	return float64(len(letters)) <= longestPiece*float64(len(pieces.FindAllString(letters, -1)))
}

// A shape is a pattern whose last group is a secret. Only a text with one of its signs is searched.
type shape struct {
	signs   []string
	pattern *regexp.Regexp
	// proseOnly keeps a shape away from CSS.
	proseOnly bool
	// replace is given the groups, and returns what takes the place of the last.
	replace func(groups []string) string
}

func hashLast(groups []string) string { return Placeholder(groups[len(groups)-1]) }

var shapes = []shape{
	{signs: []string{"eyJ"}, pattern: regexp.MustCompile(`(eyJ[\w-]{6,}\.[\w-]*(?:\.[\w-]*[\w-]){1,3})`), replace: hashLast},
	{signs: []string{"PRIVATE KEY-----"}, pattern: regexp.MustCompile(`PRIVATE KEY-----\s*([\w+/=][\w+/=\s\\]{30,})`), replace: hashLast},
	{
		signs:   []string{"k_live_", "k_test_", "whsec_", "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xox", "AKIA", "ASIA", "AIza", "sk-"},
		pattern: regexp.MustCompile(`\b((?:[sr]k_(?:live|test)_|whsec_|gh[pous]_|github_pat_|glpat-|xox[abprs]-|AIza|sk-)[\w-]{12,}|A[KS]IA[A-Z0-9]{16})`),
		replace: func(groups []string) string {
			return replaceIf(looksIssued(groups[1]) || groups[1][0] == 'A', groups[1])
		},
	},
	{
		signs: []string{"earer ", "Basic "}, pattern: regexp.MustCompile(`\b([Bb]earer|Basic) +([\w.~+/-]{7,}[\w+/]=*)`),
		replace: func(groups []string) string {
			if groups[1] != "Basic" {
				return replaceIf(couldBeToken(groups[2]), groups[2])
			}
			if _, found := basicPassword(groups[2]); found {
				return Password
			}
			return groups[2]
		},
	},
	{signs: []string{`":`, `':`}, pattern: regexp.MustCompile(`["']([\w.-]{2,40})\\?["']: ?\\?["']?([^\s"'\\,{}\[\]]+)`), replace: replaceNamed},
	{signs: []string{": ", "="}, pattern: regexp.MustCompile(`((?:[A-Za-z]+ )?[\w-]{2,40})(?:: +| ?= ?)["']?([^\s"'&,;:=<>()]+)`), replace: replaceNamed, proseOnly: true},
	{signs: []string{"3", "4", "5", "6"}, pattern: regexp.MustCompile(`(?:^|[^\w/.#-])([3-6]\d{3}(?:[ -]?\d){11,12})\b`), replace: replaceCard, proseOnly: true},
}

func replaceIf(secret bool, value string) string {
	if secret {
		return Placeholder(value)
	}
	return value
}

// replaceNamed judges a name and a value that stand together in a message or in JSON.
func replaceNamed(groups []string) string {
	name, value := groups[1], groups[2]
	if HasPlaceholder(value) {
		return value
	}
	switch secrecyOf(name) {
	case chosen:
		if looksChosen(value) {
			return Password
		}
	case issued:
		return replaceIf(couldBeToken(value) && (hasDigit(value) || isDense(value)), value)
	}
	return value
}

// looksChosen tells a password or a code from the word after "Password:" in a form's text.
func looksChosen(value string) bool {
	return len(value) >= 4 && hasDigit(value) && !telltale.MatchString(value) && !strings.ContainsAny(value[:1], "#./")
}

func replaceCard(groups []string) string {
	digits, sum := alphanumerics(groups[1]), 0
	for i := range len(digits) {
		digit := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			digit = digit*2%10 + digit/5
		}
		sum += digit
	}
	if sum%10 != 0 {
		return groups[1]
	}
	return Password
}

func scrubShapes(text string, prose bool) string {
	const shortest = len("pw=1234")
	if len(text) < shortest {
		return text
	}
	for _, shape := range shapes {
		if (prose || !shape.proseOnly) && containsAny(text, shape.signs) {
			text = replaceLastGroup(shape.pattern, text, shape.replace)
		}
	}
	return text
}

func replaceLastGroup(pattern *regexp.Regexp, text string, replace func(groups []string) string) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		groups := make([]string, len(at)/2)
		for i := range groups {
			groups[i] = text[at[2*i]:at[2*i+1]]
		}
		out.WriteString(text[done:at[len(at)-2]])
		out.WriteString(replace(groups))
		done = at[len(at)-1]
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}
