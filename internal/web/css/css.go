// Package css reads the values and declarations that a capture holds as text.
package css

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"
)

// Px returns a computed length in pixels; 0 for a keyword or a percentage.
func Px(value string) float64 { return finite(strings.TrimSuffix(value, "px")) }

// finite reads a number, or 0. Go would also read "NaN" and "infinity", which are keywords in CSS.
func finite(text string) float64 {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0
	}
	return number
}

// Classes yields the names in a class attribute. Only ASCII space parts them, so a no-break space is part of a name.
func Classes(attribute string) iter.Seq[string] {
	return strings.FieldsFuncSeq(attribute, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\f' || r == '\r' })
}

// IsSet reports whether a computed value is there and other than none.
func IsSet(value string) bool { return value != "" && value != "none" }

// Numbers returns the numbers of a value such as "matrix(1, 0, 0, 1, 0, 0)", without units.
func Numbers(value string) (numbers []float64) {
	for _, t := range tokens(value) {
		if t.kind == lexer.NumberToken || t.kind == lexer.DimensionToken || t.kind == lexer.PercentageToken {
			numbers = append(numbers, finite(t.text[:parse.Number([]byte(t.text))]))
		}
	}
	return numbers
}

// URLs returns the addresses in a value's url() functions.
func URLs(value string) (urls []string) {
	for _, t := range tokens(value) {
		if t.kind == lexer.URLToken {
			urls = append(urls, unquote(strings.TrimSuffix(t.text[len("url("):], ")")))
		}
	}
	return urls
}

// Split cuts text at each separator that is outside brackets and strings.
func Split(text, separator string) (parts []string) {
	var part strings.Builder
	depth := 0
	for _, t := range tokens(text) {
		depth += t.nesting()
		if depth == 0 && t.text == separator {
			parts = append(parts, strings.TrimSpace(part.String()))
			part.Reset()
		} else {
			part.WriteString(t.text)
		}
	}
	return slices.DeleteFunc(append(parts, strings.TrimSpace(part.String())), func(p string) bool { return p == "" })
}

// FirstFamily returns the first name of a font-family list, without quotes.
func FirstFamily(list string) string {
	if families := Split(list, ","); len(families) > 0 {
		return unquote(families[0])
	}
	return ""
}

// Declaration is one property of a rule or of a style attribute.
type Declaration struct {
	Property, Value string
	Important       bool
}

// Declarations parses the inside of a declaration block.
func Declarations(block string) (declarations []Declaration) {
	for _, text := range Split(block, ";") {
		property, value, found := strings.Cut(text, ":")
		if !found {
			continue
		}
		if property = strings.TrimSpace(property); !strings.HasPrefix(property, "--") {
			property = strings.ToLower(property)
		}
		value, important := strings.CutSuffix(value, "!important")
		declarations = append(declarations, Declaration{property, strings.TrimSpace(value), important})
	}
	return declarations
}

// RequiredVars returns the custom properties that a value reads with no
// fallback. One that is itself part of a fallback is not required.
func RequiredVars(value string) (names []string) {
	all := slices.DeleteFunc(tokens(value), func(t token) bool { return t.kind == lexer.WhitespaceToken })
	for i := 0; i+2 < len(all); i++ {
		if !strings.EqualFold(all[i].text, "var(") {
			continue
		}
		if all[i+2].kind == lexer.RightParenthesisToken {
			names = append(names, all[i+1].text)
		}
		for depth := 1; depth > 0 && i+1 < len(all); {
			i++
			depth += all[i].nesting()
		}
	}
	return names
}

func unquote(text string) string {
	if text = strings.TrimSpace(text); len(text) >= 2 && (text[0] == '"' || text[0] == '\'') {
		text = text[1 : len(text)-1]
	}
	return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(text)
}

type token struct {
	kind lexer.TokenType
	text string
}

func (t token) nesting() int {
	switch t.kind {
	case lexer.FunctionToken, lexer.LeftParenthesisToken, lexer.LeftBracketToken, lexer.LeftBraceToken:
		return 1
	case lexer.RightParenthesisToken, lexer.RightBracketToken, lexer.RightBraceToken:
		return -1
	}
	return 0
}

func tokens(text string) (all []token) {
	l := lexer.NewLexer(parse.NewInputString(text))
	for {
		kind, data := l.Next()
		if kind == lexer.ErrorToken {
			return all
		}
		all = append(all, token{kind, string(data)})
	}
}
