package css

import (
	"fmt"
	"strings"
	"unicode"
)

// Ident escapes a name for use in a selector, as CSS.escape does. It
// also escapes spaces beyond ASCII, which nobody could see and any trimming would drop.
func Ident(name string) string {
	var out strings.Builder
	// "--" and "--1" are names to a browser, but not to the matcher of --ignore.
	if rest := strings.TrimLeft(name, "-"); strings.HasPrefix(name, "--") && (rest == "" || (rest[0] >= '0' && rest[0] <= '9')) {
		out.WriteString(`\`)
	}
	for i, r := range name {
		digit := r >= '0' && r <= '9'
		switch {
		case unicode.IsControl(r), r > unicode.MaxASCII && unicode.IsSpace(r), digit && (i == 0 || (i == 1 && name[0] == '-')):
			fmt.Fprintf(&out, `\%x `, r)
		case name != "-" && (digit || r == '-' || r == '_' || r > unicode.MaxASCII || unicode.IsLetter(r)):
			out.WriteRune(r)
		default:
			out.WriteString(`\` + string(r))
		}
	}
	return out.String()
}

// Quote writes text as a CSS string.
func Quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\a `, "\r", `\d `, "\f", `\c `).Replace(text) + `"`
}
