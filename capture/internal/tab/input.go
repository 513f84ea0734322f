package tab

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/chromedp/chromedp/kb"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/steps"
)

// Aim is where to put the pointer for an element.
type Aim struct {
	X, Y float64
	// Clear is true when the element is on top there; Top is what is.
	Clear bool
	Top   Handle
}

// AimAt brings an element on screen if need be; nil when it has no place there.
func (t *Tab) AimAt(element Handle) (*Aim, error) {
	var aim *Aim
	err := t.Eval(&aim, "reel.aimAt", element)
	return aim, err
}

// AimAtOffset aims at an offset from the corner of an element that is on screen; nil when the element is not there.
func (t *Tab) AimAtOffset(element Handle, offset [2]float64) (*Aim, error) {
	var aim *Aim
	err := t.Eval(&aim, "reel.aimAtOffset", element, offset)
	return aim, err
}

func (t *Tab) mouse(kind string, x, y float64, extra params) error {
	t.Log.Amend(func(a *format.Action) { a.X, a.Y = float32(x), float32(y) })
	extra["type"], extra["x"], extra["y"] = kind, x, y
	return t.callDrawing("Input.dispatchMouseEvent", extra, nil)
}

// MoveMouse moves the pointer to a point of the viewport.
func (t *Tab) MoveMouse(x, y float64) error { return t.mouse("mouseMoved", x, y, params{}) }

// MoveMouseAway takes the pointer off the page.
func (t *Tab) MoveMouseAway() error { return t.MoveMouse(-1, -1) }

// Click moves the pointer to a point and clicks there.
func (t *Tab) Click(x, y float64) error { return t.ClickAs(steps.Step{}, x, y) }

// ClickAs clicks with a step's button and keys, twice if it says so.
func (t *Tab) ClickAs(step steps.Step, x, y float64) error {
	modifiers, err := steps.ParseModifiers(step.Holding)
	if err != nil {
		return err
	}
	if err := t.MoveMouse(x, y); err != nil {
		return err
	}
	button, clicks := cmp.Or(step.Button, "left"), 1
	if step.Double {
		clicks = 2
	}
	down := map[string]int{"left": 1, "right": 2, "middle": 4}[button]
	for count := 1; count <= clicks; count++ {
		if err := t.mouse("mousePressed", x, y, params{"button": button, "buttons": down, "clickCount": count, "modifiers": modifiers}); err != nil {
			return err
		}
		if err := t.mouse("mouseReleased", x, y, params{"button": button, "clickCount": count, "modifiers": modifiers}); err != nil {
			return err
		}
	}
	return nil
}

// Wheel turns the wheel at a point, and lets the scrolling reach the page.
func (t *Tab) Wheel(x, y, deltaY float64) error {
	if err := t.mouse("mouseWheel", x, y, params{"deltaX": 0, "deltaY": deltaY}); err != nil {
		return err
	}
	// The compositor scrolls in one frame and tells the page in the next.
	for range 2 {
		if _, err := t.Tick(true); err != nil {
			return err
		}
	}
	return nil
}

// Press presses and releases a key, such as "Enter" or "Shift+Tab".
func (t *Tab) Press(name string) error {
	key, err := steps.ParseKey(name)
	if err != nil {
		return err
	}
	event := params{"type": "keyDown", "key": key.Name, "modifiers": key.Modifiers}
	if utf8.RuneCountInString(key.Name) == 1 {
		event["text"] = key.Name
	}
	for _, known := range kb.Keys {
		if known.Key == key.Name && !strings.HasPrefix(known.Code, "Numpad") {
			event["code"], event["windowsVirtualKeyCode"], event["text"] = known.Code, known.Windows, known.Text
		}
	}
	// With Alt, Control or Meta a key is a shortcut and types nothing.
	if key.Modifiers&^8 != 0 {
		delete(event, "text")
	}
	if err := t.callDrawing("Input.dispatchKeyEvent", event, nil); err != nil {
		return err
	}
	event["type"] = "keyUp"
	delete(event, "text")
	return t.callDrawing("Input.dispatchKeyEvent", event, nil)
}

// Fill replaces the content of a field, or picks a select's option by value or
// label. secret reports a password, a card, a code or a key, which the caller must not store.
func (t *Tab) Fill(field Handle, text string) (secret bool, err error) {
	var kind string
	if err := t.Eval(&kind, "reel.enterField", field); err != nil {
		return false, err
	}
	if kind == "select" {
		return false, t.Choose(field, text)
	}
	if secret, err = t.learnInput(field, text); err != nil {
		return secret, err
	}
	if text == "" {
		return secret, t.Press("Delete")
	}
	return secret, t.callDrawing("Input.insertText", params{"text": text}, nil)
}

// Choose picks the option of a select that has this value or label.
func (t *Tab) Choose(field Handle, option string) error {
	var chosen bool
	if err := t.Eval(&chosen, "reel.chooseOption", field, option); err != nil || chosen {
		return err
	}
	return fmt.Errorf("it has no option %q", option)
}
