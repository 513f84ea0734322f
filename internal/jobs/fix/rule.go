package fix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"
)

const (
	// openByState matches layers that say that they are open. openByRole adds
	// those that merely do not say that they are closed.
	openByState = `dialog[open], :popover-open, [data-state="open"], [aria-haspopup][aria-expanded="true"]`
	openByRole  = openByState + `, :is([aria-modal="true"], [role="dialog"], [role="alertdialog"], [role="menu"])` +
		`:not([hidden], [aria-hidden="true"], [data-state="closed"], [style*="display: none"])`

	lockStopgap = "It overrides a lock that the page's code should release. It stands back while a dialog or menu " +
		"is marked open, but defeats a rightful lock that has no such mark."
)

// stopgaps says, for the kinds whose cause lies in a script, what the rule puts at risk.
var stopgaps = map[string]string{
	"pointer-events-leak": lockStopgap,
	"scroll-lock-stuck":   lockStopgap,
	"click-blocked": "It lets clicks through a layer that the page's code should remove. It stands back while a dialog or menu " +
		"is marked open, but disarms the layer under one that has no such mark.",
	"page-blank": "It shows content that the page's code should reveal, even where that code hides it on purpose.",
}

// rule is one style rule, made only of text that passed inert.
type rule struct {
	selector, declarations string
	// yields makes it stand back while a dialog or menu is open.
	yields bool
	scope  scope
	// forceful outranks the page's own !important rules, and trusts only openByState.
	forceful bool
}

// ruleOf turns a finding's suggestion into a rule, or says why it cannot.
func ruleOf(f analyze.Finding) (rule, error) {
	switch {
	case f.Suggestion == nil || f.Suggestion.CSS == "":
		return rule{}, errors.New("no CSS can fix it")
	case f.Within != "" || strings.Contains(f.Suggestion.Selector, " >>> "):
		return rule{}, errors.New("it is in a shadow tree or frame, which the page's stylesheet does not reach")
	}
	r := rule{yields: stopgaps[f.Kind] == lockStopgap || f.Kind == "click-blocked"}
	var err error
	if r.selector, err = inert(f.Suggestion.Selector + lockMark(f)); err != nil {
		return rule{}, err
	}
	for _, d := range css.Declarations(f.Suggestion.CSS) {
		text, err := inert(d.Property + ": " + d.Value)
		if err != nil {
			return rule{}, err
		}
		r.declarations += "  " + text + " !important;\n"
	}
	return r, nil
}

// lockMark narrows html or body to the style attribute or rule that holds a
// lock, so that pages which are laid out that way on purpose are left alone.
func lockMark(f analyze.Finding) string {
	if stopgaps[f.Kind] != lockStopgap {
		return ""
	}
	if f.Measured["source"] == "inline" {
		property, named := f.Measured["property"].(string)
		if !named {
			property = "pointer-events"
		}
		return "[style*=" + css.Quote(strings.TrimSuffix(property, "-y")) + "]"
	}
	if f.Rule != nil {
		return ":is(" + f.Rule.Selector + ")"
	}
	return ""
}

// inert returns a selector or one declaration, once it is sure that the text
// cannot end its rule, fetch anything or close a style element. Names in it come from the page.
func inert(text string) (string, error) {
	refusal := errors.New("its suggestion is not a plain selector with plain declarations")
	var out strings.Builder
	var open []lexer.TokenType
	// The space exposes an unfinished string or escape, which would swallow it.
	for tokens := lexer.NewLexer(parse.NewInputString(text + " ")); ; {
		kind, raw := tokens.Next()
		token := string(raw)
		switch kind {
		case lexer.ErrorToken:
			return "", refusal
		case lexer.WhitespaceToken:
			if tokens.Err() != nil {
				if len(open) > 0 || out.Len() == 0 {
					return "", refusal
				}
				return out.String(), nil
			}
			token = " "
		case lexer.FunctionToken, lexer.LeftParenthesisToken:
			open = append(open, lexer.RightParenthesisToken)
		case lexer.LeftBracketToken:
			open = append(open, lexer.RightBracketToken)
		case lexer.RightParenthesisToken, lexer.RightBracketToken:
			if len(open) == 0 || open[len(open)-1] != kind {
				return "", refusal
			}
			open = open[:len(open)-1]
		case lexer.StringToken:
			token = strings.NewReplacer(`\\`, `\\`, `\<`, `\3c `, "<", `\3c `).Replace(token)
		case lexer.DelimToken:
			if !strings.Contains(".*>+~=/-&", token) {
				return "", refusal
			}
		case lexer.IdentToken, lexer.HashToken, lexer.NumberToken, lexer.PercentageToken, lexer.DimensionToken, lexer.ColonToken, lexer.CommaToken,
			lexer.IncludeMatchToken, lexer.DashMatchToken, lexer.PrefixMatchToken, lexer.SuffixMatchToken, lexer.SubstringMatchToken:
		default:
			return "", refusal
		}
		out.WriteString(token)
	}
}

// repaints reports whether the rule can change what is drawn.
func (r rule) repaints() bool {
	return slices.ContainsFunc(css.Declarations(r.declarations), func(d css.Declaration) bool { return d.Property != "pointer-events" })
}

func (r rule) String() string {
	selector, open := r.selector, openByRole
	if r.yields || r.forceful {
		selector = ":is(" + selector + ")"
	}
	if r.forceful {
		selector, open = selector+":not(#_#_#_)", openByState
	}
	if r.yields {
		selector += fmt.Sprintf(":not(:root:has(%s), :root:has(%[1]s) *)", open)
	}
	text := selector + " {\n" + r.declarations + "}"
	if query := r.scope.query(); query != "" {
		text = "@media " + query + " {\n  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n}"
	}
	return text
}
