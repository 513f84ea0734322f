package steps

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/web/css"
)

type recorderStep struct {
	Type, URL, Key, Value, Target, Button string
	// Each alternative is a selector, or a path of them through ancestors and shadow roots.
	Selectors []json.RawMessage
	// Frame is the place of each frame among its parent's, from the top.
	Frame            []uint
	OffsetX, OffsetY *float64

	// The rest is what waitForElement waits for.
	Operator   string
	Count      *int
	Visible    *bool
	Attributes map[string]string
	Properties map[string]any
}

// recording is the state of a conversion.
type recording struct {
	script []Step
	// held lists the modifier keys that are down.
	held []string
	// origin is where the recording was made.
	origin string
}

// fromRecorder converts the JSON export of the Recorder panel in Chrome DevTools.
// Its viewport and its opening navigation give way to the scan's profile and target.
func fromRecorder(text []byte) ([]Step, error) {
	var export struct{ Steps []recorderStep }
	if err := json.Unmarshal(text, &export); err != nil {
		return nil, fmt.Errorf("not a Recorder export: %w", err)
	}
	if export.Steps == nil {
		return nil, errors.New(`want an array such as [{"click": "#open"}], or a Chrome DevTools Recorder export with "steps"`)
	}
	var r recording
	for i, from := range export.Steps {
		if err := r.add(from); err != nil {
			return nil, fmt.Errorf("step %d of the recording: %w", i+1, err)
		}
	}
	return r.script, nil
}

func (r *recording) add(from recorderStep) error {
	_, isModifier := modifierBits[strings.ToLower(from.Key)]
	switch {
	// Every step scrolls to its own element.
	case from.Type == "setViewport", from.Type == "close", from.Type == "scroll":
	case from.Type == "keyUp":
		r.held = slices.DeleteFunc(r.held, func(key string) bool { return key == from.Key })
	case from.Target != "" && from.Target != "main":
		return fmt.Errorf("it was recorded in another window or in a frame of another site (%s), and a scan drives one page; remove the step, or scan that page by itself", from.Target)
	case from.Type == "navigate":
		return r.navigate(from.URL)
	case from.Type == "keyDown" && isModifier:
		if !slices.Contains(r.held, from.Key) {
			r.held = append(r.held, from.Key)
		}
	case from.Type == "keyDown":
		r.script = append(r.script, Step{Press: strings.Join(append(slices.Clone(r.held), from.Key), "+")})
	default:
		step, err := from.onElement(strings.Join(r.held, "+"))
		r.script = append(r.script, step)
		return err
	}
	return nil
}

// navigate keeps only the path of an address, so that the step stays on the scanned origin.
func (r *recording) navigate(address string) error {
	u, err := url.Parse(address)
	if err != nil {
		return err
	}
	opening := r.origin == "" && len(r.script) == 0
	if u.Scheme != "http" && u.Scheme != "https" {
		if opening {
			return nil // The recording began on a blank tab.
		}
		return fmt.Errorf("it goes to %q, which is not a web address", address)
	}
	origin := u.Scheme + "://" + u.Host
	if r.origin = cmp.Or(r.origin, origin); origin != r.origin {
		return fmt.Errorf("it leaves %s for %s, and a recording is replayed on the scanned origin alone; remove the step, or sign in with --storage-state", r.origin, origin)
	}
	if !opening {
		path := url.URL{Path: "/" + strings.TrimLeft(u.Path, "/"), RawPath: u.RawPath, RawQuery: u.RawQuery, Fragment: u.Fragment, RawFragment: u.RawFragment}
		r.script = append(r.script, Step{Navigate: path.String()})
	}
	return nil
}

var recorderButtons = map[string]string{"primary": "left", "secondary": "right", "auxiliary": "middle"}

func (r recorderStep) onElement(held string) (step Step, err error) {
	selector := r.css()
	switch r.Type {
	case "click", "doubleClick":
		step = Step{Click: selector, Button: cmp.Or(recorderButtons[r.Button], r.Button), Double: r.Type == "doubleClick", Holding: held}
		if r.OffsetX != nil && r.OffsetY != nil {
			step.At = &[2]float64{*r.OffsetX, *r.OffsetY}
		}
	case "hover":
		step = Step{Hover: selector}
	case "change":
		step = Step{Type: selector, Text: r.Value}
	case "waitForElement":
		step, err = r.waitFor(selector)
	default:
		return step, fmt.Errorf("pagereel cannot replay a %q step", r.Type)
	}
	if selector == "" {
		return step, errors.New("it has no CSS selector; turn on the CSS selector type in the Recorder")
	}
	return step, err
}

func (r recorderStep) waitFor(selector string) (Step, error) {
	if len(r.Properties) > 0 {
		return Step{}, errors.New("pagereel cannot wait for an element's properties; wait for a selector or for attributes")
	}
	for _, name := range slices.Sorted(maps.Keys(r.Attributes)) {
		selector += "[" + css.Ident(name) + "=" + css.Quote(r.Attributes[name]) + "]"
	}
	count, operator := *cmp.Or(r.Count, new(1)), cmp.Or(r.Operator, ">=")
	if operator == "==" && count == 0 {
		operator = "<="
	}
	// "visible": false asks for the opposite of the rest.
	step, opposite := Step{WaitFor: selector}, r.Visible != nil && !*r.Visible
	switch {
	case operator == ">=" && !opposite:
		step.AtLeast = &count
	case operator == ">=", operator == "==" && opposite && count == 1:
		step.AtMost = new(count - 1)
	case operator == "<=" && !opposite:
		step.AtMost = &count
	case operator == "<=":
		step.AtLeast = new(count + 1)
	case operator == "==" && !opposite:
		step.AtLeast, step.AtMost = &count, &count
	default:
		return step, fmt.Errorf("pagereel cannot wait for a count that is not %s %d; use >= or <=", operator, count)
	}
	return step, nil
}

var notCSS = regexp.MustCompile(`^(aria|xpath|text)/`)

// css returns the first alternative that is CSS throughout, within the step's frame.
func (r recorderStep) css() string {
	var frames []string
	for _, index := range r.Frame {
		frames = append(frames, fmt.Sprintf(":frame(%d)", index))
	}
	for _, raw := range r.Selectors {
		path := []string{""}
		if json.Unmarshal(raw, &path[0]) != nil && json.Unmarshal(raw, &path) != nil {
			continue
		}
		if len(path) == 0 || slices.Contains(path, "") || slices.ContainsFunc(path, notCSS.MatchString) {
			continue
		}
		for i := range path {
			path[i] = strings.TrimPrefix(path[i], "pierce/")
		}
		return strings.Join(append(frames, path...), " >>> ")
	}
	return ""
}
