package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

type recorderStep struct {
	Type, URL, Key, Value string
	// Each alternative is a selector, or a path of them through shadow roots.
	Selectors []json.RawMessage
}

var notCSS = regexp.MustCompile(`^(aria|xpath|text)/`)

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
	var script []Step
	var held []string
	for i, from := range export.Steps {
		_, isModifier := modifierBits[strings.ToLower(from.Key)]
		switch from.Type {
		case "setViewport", "close":
		case "navigate":
			if len(script) > 0 {
				script = append(script, Step{Navigate: from.URL})
			}
		case "keyUp":
			held = slices.DeleteFunc(held, func(key string) bool { return key == from.Key })
		case "keyDown":
			if isModifier {
				held = append(held, from.Key)
			} else {
				script = append(script, Step{Press: strings.Join(append(slices.Clone(held), from.Key), "+")})
			}
		default:
			converted, err := from.onElement()
			if err != nil {
				return nil, fmt.Errorf("step %d of the recording: %w", i+1, err)
			}
			script = append(script, converted...)
		}
	}
	return script, nil
}

func (r recorderStep) onElement() ([]Step, error) {
	selector := r.css()
	converted, known := map[string][]Step{
		"click":          {{Click: selector}},
		"doubleClick":    {{Click: selector}, {Click: selector}},
		"hover":          {{Hover: selector}},
		"change":         {{Type: selector, Text: r.Value}},
		"waitForElement": {{WaitFor: selector}},
		// Every step scrolls to its own element.
		"scroll": nil,
	}[r.Type]
	if !known {
		return nil, fmt.Errorf("pagereel cannot replay a %q step", r.Type)
	}
	if selector == "" && converted != nil {
		return nil, errors.New("it has no CSS selector; turn on the CSS selector type in the Recorder")
	}
	return converted, nil
}

// css returns the first CSS alternative. Steps search every open shadow root, so a path's last part is enough.
func (r recorderStep) css() string {
	for _, raw := range r.Selectors {
		path := []string{""}
		if json.Unmarshal(raw, &path[0]) != nil && json.Unmarshal(raw, &path) != nil || len(path) == 0 {
			continue
		}
		if last := path[len(path)-1]; !notCSS.MatchString(last) {
			return strings.TrimPrefix(last, "pierce/")
		}
	}
	return ""
}
