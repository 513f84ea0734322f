package steps

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pagereel/pagereel/internal/base/suggest"
)

// Key is a key with the modifiers held while it is pressed.
type Key struct {
	// Name is a KeyboardEvent.key value.
	Name string
	// Modifiers has the DevTools protocol's bits.
	Modifiers int
}

var modifierBits = map[string]int{"alt": 1, "control": 2, "ctrl": 2, "meta": 4, "cmd": 4, "shift": 8}

var keyNames = strings.Fields(`Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown
	ArrowUp ArrowDown ArrowLeft ArrowRight F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`)

var keyAliases = map[string]string{"space": " ", "esc": "Escape", "return": "Enter"}

// ParseModifiers reads keys such as "Control+Shift" into the DevTools protocol's bits.
func ParseModifiers(text string) (bits int, err error) {
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '+' }) {
		bit := modifierBits[strings.ToLower(name)]
		if bit == 0 {
			return 0, fmt.Errorf("holding takes Alt, Control, Meta and Shift, not %q", name)
		}
		bits |= bit
	}
	return bits, nil
}

// ParseKey reads a key such as "a", "Enter" or "Shift+Tab". Names are in any letter case.
func ParseKey(text string) (Key, error) {
	var key Key
	for {
		modifier, rest, _ := strings.Cut(text, "+")
		bit := modifierBits[strings.ToLower(modifier)]
		if bit == 0 || rest == "" {
			break
		}
		key.Modifiers, text = key.Modifiers|bit, rest
	}
	if key.Name = keyAliases[strings.ToLower(text)]; utf8.RuneCountInString(text) == 1 {
		key.Name = text
	}
	for _, name := range keyNames {
		if strings.EqualFold(name, text) {
			key.Name = name
		}
	}
	if key.Name == "" {
		return key, fmt.Errorf("unknown key %q; %s", text, suggest.Hint(text, keyNames))
	}
	return key, nil
}
