package walk

import (
	"errors"
	"slices"
	"strings"
)

// Why a declared value is missing from a stored walk.
const (
	WithheldPassword = "password"
	// WithheldUnused is for a value that met no field, and so may be a password too.
	WithheldUnused = "unused"
)

// Field declares what to type into the fields that a selector matches.
type Field struct {
	Selector string `json:"selector"`
	Value    string `json:"value"`
	Withheld string `json:"withheld,omitempty"`
}

// ParseField reads SELECTOR=VALUE. An = inside brackets or quotes belongs to the selector.
func ParseField(text string) (Field, error) {
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '(':
			depth++
		case c == ']' || c == ')':
			depth--
		case c == '=' && depth == 0 && strings.TrimSpace(text[:i]) != "":
			return Field{Selector: strings.TrimSpace(text[:i]), Value: text[i+1:]}, nil
		}
	}
	// The text is not echoed, since it may hold a password.
	return Field{}, errors.New(`--field takes SELECTOR=VALUE, such as "#order-code=ORD-1042"`)
}

// Storable returns the settings less every declared value that is, or may be, a password.
func (r *Recording) Storable() Settings {
	stored := r.Settings
	stored.Fields = slices.Clone(stored.Fields)
	for i := range stored.Fields {
		withheld := WithheldUnused
		for _, control := range r.Controls {
			if int(control.Declared) == i && withheld != WithheldPassword {
				withheld = ""
				if control.IsSecret() {
					withheld = WithheldPassword
				}
			}
		}
		if withheld != "" {
			stored.Fields[i] = Field{Selector: stored.Fields[i].Selector, Withheld: withheld}
		}
	}
	return stored
}
