package walk

import (
	"errors"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/scrub"
)

// Why a declared value is missing from a stored walk.
const (
	WithheldPassword = "password"
	// WithheldSecret is for a card, a one-time code or a key.
	WithheldSecret = "secret"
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

// IsSecret reports whether the selector or the value itself says that the value is a secret.
func (f Field) IsSecret() bool { return f.Value != "" && scrub.IsSecretInput(f.Selector, f.Value) }

// Storable returns the settings less every declared value that is, or may be, a secret, and with only the outline of Pre.
func (r *Recording) Storable() Settings {
	stored := r.Settings
	stored.Pre, stored.Fields = scrub.Command(stored.Pre), slices.Clone(stored.Fields)
	for i, field := range stored.Fields {
		if why := r.whyWithheld(i); why != "" {
			stored.Fields[i] = Field{Selector: field.Selector, Withheld: why}
		}
	}
	return stored
}

func (r *Recording) whyWithheld(index int) string {
	field, why := r.Settings.Fields[index], WithheldUnused
	if field.Withheld != "" {
		return field.Withheld
	}
	for i := range r.Controls {
		switch control := &r.Controls[i]; {
		case int(control.Declared) != index:
		case control.isPassword():
			return WithheldPassword
		case control.IsText() && (field.IsSecret() || scrub.IsSecretInput(control.about(), field.Value)):
			why = WithheldSecret
		case why == WithheldUnused:
			why = ""
		}
	}
	return why
}
