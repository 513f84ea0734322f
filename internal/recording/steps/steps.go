// Package steps reads the scripts that bring a page to the state to be scanned.
package steps

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/internal/base/textfile"
)

const maxWaitMS = 600_000

// Step is one entry of a steps file. Exactly one of the fields before Text is set.
type Step struct {
	// Click, Hover and Scroll take a CSS selector; Scroll brings its element into view.
	Click  string `json:"click,omitempty"`
	Hover  string `json:"hover,omitempty"`
	Scroll string `json:"scroll,omitempty"`
	// Press takes a key such as "Enter" or "Control+k".
	Press string `json:"press,omitempty"`
	// Wait is in milliseconds.
	Wait *float64 `json:"wait,omitempty"`
	// WaitFor waits until a selector matches something that is rendered.
	WaitFor string `json:"waitFor,omitempty"`
	// Navigate takes a URL, which may be relative to the present page.
	Navigate string `json:"navigate,omitempty"`
	// Type replaces the content of a field with Text; Select picks the option whose value or label is Value.
	Type   string `json:"type,omitempty"`
	Select string `json:"select,omitempty"`

	Text  string `json:"text,omitempty"`
	Value string `json:"value,omitempty"`
	// Secret has Text scrubbed, whatever field it goes into.
	Secret bool `json:"secret,omitempty"`

	// Button, Double, Holding and At go with Click. Button is left, middle or right, and Holding is keys such as "Control+Shift".
	Button  string `json:"button,omitempty"`
	Double  bool   `json:"double,omitempty"`
	Holding string `json:"holding,omitempty"`
	// At is the point's offset from the element's top left corner, in place of its centre.
	At *[2]float64 `json:"at,omitempty"`
	// AtLeast and AtMost bound the number of matches that WaitFor waits for. An AtMost of 0 waits until they are gone.
	AtLeast *int `json:"atLeast,omitempty"`
	AtMost  *int `json:"atMost,omitempty"`
}

// Action returns a step's kind, as the actions table names it, and its selector, key or URL.
func Action(s Step) (kind, subject string) {
	if all := s.actions(); len(all) > 0 {
		return all[0][0], all[0][1]
	}
	return "", ""
}

// Matches returns the fewest and the most rendered matches of its selector that a step waits for.
func Matches(s Step) (least, most int) {
	if s.AtMost == nil {
		return *cmp.Or(s.AtLeast, new(1)), math.MaxInt
	}
	return *cmp.Or(s.AtLeast, new(0)), *s.AtMost
}

func (s Step) actions() (set [][2]string) {
	for _, field := range [][2]string{
		{"click", s.Click}, {"hover", s.Hover}, {"scroll", s.Scroll}, {"press", s.Press},
		{"wait-for", s.WaitFor}, {"navigate", s.Navigate}, {"type", s.Type}, {"select", s.Select},
	} {
		if field[1] != "" {
			set = append(set, field)
		}
	}
	if s.Wait != nil {
		set = append(set, [2]string{"wait", fmt.Sprint(*s.Wait)})
	}
	return set
}

// Validate says what is wrong with a script.
func Validate(script []Step) error {
	for i, step := range script {
		if err := step.validate(); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	return nil
}

func (s Step) validate() error {
	least, most := Matches(s)
	switch all := s.actions(); {
	case len(all) == 0:
		return errors.New("it does nothing; give one of click, hover, scroll, press, wait, waitFor, navigate, type or select")
	case len(all) > 1:
		return fmt.Errorf("it has both %s and %s; make them two steps", all[0][0], all[1][0])
	case s.Wait != nil && (*s.Wait < 0 || *s.Wait > maxWaitMS):
		return fmt.Errorf("wait is in milliseconds, from 0 to %d", maxWaitMS)
	case s.Text != "" && s.Type == "":
		return errors.New(`text goes with type, as in {"type": "#name", "text": "Ada"}`)
	case s.Value != "" && s.Select == "":
		return errors.New(`value goes with select, as in {"select": "#size", "value": "L"}`)
	case s.Click == "" && (s.Button+s.Holding != "" || s.Double || s.At != nil):
		return errors.New(`button, double, holding and at go with click, as in {"click": "#row", "button": "right"}`)
	case !slices.Contains([]string{"", "left", "middle", "right"}, s.Button):
		return fmt.Errorf("button is left, middle or right, not %q", s.Button)
	case s.WaitFor == "" && cmp.Or(s.AtLeast, s.AtMost) != nil:
		return errors.New(`atLeast and atMost go with waitFor, as in {"waitFor": ".spinner", "atMost": 0}`)
	case least < 0 || least > most:
		return errors.New("no number of matches lies between atLeast and atMost")
	case s.Holding != "":
		_, err := ParseModifiers(s.Holding)
		return err
	case s.Press != "":
		_, err := ParseKey(s.Press)
		return err
	}
	return nil
}

// Load reads a steps file: an array of steps, or a Chrome DevTools Recorder export.
func Load(path string) ([]Step, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse reads the text of a steps file, which errors refer to by name.
func Parse(name string, text []byte) (script []Step, err error) {
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		script, err = fromRecorder(text)
	} else if err := textfile.DecodeJSON(name, text, &script); err != nil {
		return nil, err
	}
	if err == nil {
		err = Validate(script)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return script, nil
}
