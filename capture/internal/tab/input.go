package tab

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/steps"
)

func (t *Tab) logPoint(x, y float64) {
	t.Log.Amend(func(a *format.Action) { a.X, a.Y = float32(x), float32(y) })
}

// inputTime is the time to put on an input, or 0 for the present. A document that a link led to began by the skipped
// clock, and so in the real future. An input from before its start crashes the renderer once the page changes its route.
func (t *Tab) inputTime() input.TimeSinceEpoch {
	const marginMS = 50
	if earliest := t.lastTick.OriginMS + marginMS; earliest > float64(time.Now().UnixMilli()) {
		return input.TimeSinceEpoch(earliest / 1000)
	}
	return 0
}

func (t *Tab) mouse(event input.DispatchMouseEventParams) error {
	event.Timestamp = t.inputTime()
	t.logPoint(event.X, event.Y)
	return t.whileDrawing(event.Type == input.DispatchMouseEventTypeMouseMoved, func() error {
		return chrome.Do(t.Session, input.DispatchMouseEvent, event)
	})
}

// MoveMouse moves the pointer to a point of the viewport.
func (t *Tab) MoveMouse(x, y float64) error {
	return t.mouse(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: x, Y: y})
}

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
	button, clicks := cmp.Or(input.MouseButton(step.Button), input.MouseButtonLeft), int64(1)
	if step.Double {
		clicks = 2
	}
	for i := range clicks {
		click := input.DispatchMouseEventParams{X: x, Y: y, Button: button, ClickCount: i + 1, Modifiers: int64(modifiers)}
		if err := t.pressAndRelease(click); err != nil {
			return err
		}
	}
	return nil
}

// ClickInPlace is Click for a pointer that is already at the point, which saves a frame.
func (t *Tab) ClickInPlace(x, y float64) error {
	return t.pressAndRelease(input.DispatchMouseEventParams{X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: 1})
}

var buttonBits = map[input.MouseButton]int64{input.MouseButtonLeft: 1, input.MouseButtonRight: 2, input.MouseButtonMiddle: 4}

func (t *Tab) pressAndRelease(click input.DispatchMouseEventParams) error {
	click.Type, click.Buttons = input.DispatchMouseEventTypeMousePressed, buttonBits[click.Button]
	if err := t.mouse(click); err != nil {
		return err
	}
	click.Type, click.Buttons = input.DispatchMouseEventTypeMouseReleased, 0
	return t.mouse(click)
}

// wheelEvent spells out a deltaX of 0, which cdproto leaves out and Chromium requires.
type wheelEvent struct {
	input.DispatchMouseEventParams
	DeltaX float64 `json:"deltaX"`
}

var dispatchWheel = cdp.Command[wheelEvent, cdp.Empty]{Method: input.CommandDispatchMouseEvent}

// Wheel turns the wheel at a point, and lets the scrolling reach the page.
func (t *Tab) Wheel(x, y, deltaY float64) error {
	t.logPoint(x, y)
	turn := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: x, Y: y, DeltaY: deltaY}
	if _, err := callDrawing(t, dispatchWheel, wheelEvent{DispatchMouseEventParams: turn}); err != nil {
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
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: key.Name, Modifiers: int64(key.Modifiers), Timestamp: t.inputTime()}
	if utf8.RuneCountInString(key.Name) == 1 {
		event.Text = key.Name
	}
	for _, known := range kb.Keys {
		if known.Key == key.Name && !strings.HasPrefix(known.Code, "Numpad") {
			event.Code, event.WindowsVirtualKeyCode, event.Text = known.Code, known.Windows, known.Text
		}
	}
	// With Alt, Control or Meta a key is a shortcut and types nothing.
	if key.Modifiers&^8 != 0 {
		event.Text = ""
	}
	if _, err := callDrawing(t, input.DispatchKeyEvent, event); err != nil {
		return err
	}
	event.Type, event.Text = input.DispatchKeyEventTypeKeyUp, ""
	_, err = callDrawing(t, input.DispatchKeyEvent, event)
	return err
}

// InsertText types into the field that has the focus.
func (t *Tab) InsertText(text string) error {
	_, err := callDrawing(t, input.InsertText, input.InsertTextParams{Text: text})
	return err
}

// Fill replaces the content of a field, or picks a select's option by value or
// label. secret reports a password, a card, a code or a key, which the caller must not store.
func (t *Tab) Fill(field probe.Handle, text string) (secret bool, err error) {
	isSelect, err := t.Reel.EnterField(field)
	if err != nil {
		return false, err
	}
	if isSelect {
		return false, t.Choose(field, text)
	}
	if secret, err = t.learnInput(field, text); err != nil {
		return secret, err
	}
	if text == "" {
		return secret, t.Press("Delete")
	}
	return secret, t.InsertText(text)
}

// Choose picks the option of a select that has this value or label.
func (t *Tab) Choose(field probe.Handle, option string) error {
	if chosen, err := t.Reel.ChooseOption(field, option); err != nil || chosen {
		return err
	}
	return fmt.Errorf("it has no option %q", option)
}
