package record

import (
	"bytes"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/pagereel/pagereel/internal/format"
)

// ruleLines finds rules in a stylesheet's text. The CSSOM knows no positions
// and drops what it cannot parse, so rules are paired with blocks by prelude, in order.
type ruleLines struct {
	blocks map[string][]block
	passed int
}

type block struct {
	ordinal int
	line    int32
}

func locateRules(text string, line int32) *ruleLines {
	found := &ruleLines{blocks: map[string][]block{}}
	lexer := css.NewLexer(parse.NewInputString(text))
	var prelude []byte
	var start int32
	for ordinal := 1; ; ordinal++ {
		kind, token := lexer.Next()
		switch kind {
		case css.ErrorToken:
			return found
		case css.LeftBraceToken:
			key := spelling(string(prelude))
			found.blocks[key] = append(found.blocks[key], block{ordinal, start})
			prelude = prelude[:0]
		case css.RightBraceToken, css.SemicolonToken:
			prelude = prelude[:0]
		case css.WhitespaceToken, css.CommentToken:
		default:
			if len(prelude) == 0 {
				start = line
			}
			prelude = append(prelude, token...)
		}
		line += int32(bytes.Count(token, []byte{'\n'}))
	}
}

// next returns the line of the next block with this prelude, or None.
func (l *ruleLines) next(prelude string) int32 {
	key := spelling(prelude)
	for i, b := range l.blocks[key] {
		if key != "" && b.ordinal > l.passed {
			l.passed, l.blocks[key] = b.ordinal, l.blocks[key][i+1:]
			return b.line
		}
	}
	return format.None
}

var respell = strings.NewReplacer(" ", "", `"`, "", "'", "", "*", "", "&", "", "::", ":", "(even)", "(2n)", "(odd)", "(2n+1)")

// spelling removes what the CSSOM writes differently from an author.
func spelling(prelude string) string {
	if strings.TrimSpace(prelude) == "*" {
		return "*"
	}
	return respell.Replace(strings.ToLower(prelude))
}
