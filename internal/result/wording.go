package result

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/base/words"
)

// The parts of a finding that every format words alike. Each is empty where the finding lacks it.

// Measurements holds "name: value" texts.
func (e Entry) Measurements() []string {
	texts := []string{}
	for _, name := range slices.Sorted(maps.Keys(e.Measured)) {
		texts = append(texts, words.Clip(name+": "+spell(asJSON(e.Measured[name])), 200))
	}
	return texts
}

// asJSON gives a check's value the types that it has when a graph file is read.
func asJSON(value any) (plain any) {
	encoded, err := json.Marshal(value)
	if err != nil || json.Unmarshal(encoded, &plain) != nil {
		return nil
	}
	return plain
}

// spell writes a JSON value for a person. An object that has a selector goes by it.
func spell(value any) string {
	var parts []string
	switch v := value.(type) {
	case string:
		parts = append(parts, v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		if v {
			return "yes"
		}
		return "no"
	case []any:
		for _, item := range v {
			text := spell(item)
			if _, nested := item.([]any); nested {
				text = "(" + text + ")"
			}
			parts = append(parts, text)
		}
	case map[string]any:
		selector, _ := v["selector"].(string)
		for _, name := range slices.Sorted(maps.Keys(v)) {
			if name != "selector" {
				parts = append(parts, name+" "+spell(v[name]))
			}
		}
		if len(parts) == 0 {
			return cmp.Or(selector, "none")
		}
		return strings.TrimSpace(selector + " (" + strings.Join(parts, ", ") + ")")
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// Limit is the threshold, with its setting and its source.
func (e Entry) Limit() string {
	t := e.Threshold
	if t == nil {
		return ""
	}
	text := strings.TrimSpace(spell(t.Value) + " " + t.Unit)
	if strings.HasPrefix(t.Unit, ":") || t.Unit == "%" {
		text = spell(t.Value) + t.Unit
	}
	if about := strings.Trim(t.Setting+"; "+t.Source, "; "); about != "" {
		text += " (" + about + ")"
	}
	return text
}

// RulePosition is the file and line of the likely rule.
func (e Entry) RulePosition() string {
	if e.Rule == nil {
		return ""
	}
	file := e.Rule.File
	if u, err := url.Parse(file); err == nil && u.Path != "" {
		file = u.Path
	}
	if e.Rule.Line > 0 {
		return fmt.Sprintf("%s:%d", file, e.Rule.Line)
	}
	return file
}

// LikelyRule is the CSS rule that most likely causes the fault, and where it is.
func (e Entry) LikelyRule() string {
	if e.Rule == nil {
		return ""
	}
	if position := e.RulePosition(); position != "" {
		return e.Rule.Selector + " in " + position
	}
	return e.Rule.Selector
}

// Fix is CSS to paste.
func (e Entry) Fix() string {
	if e.Suggestion == nil || e.Suggestion.CSS == "" {
		return ""
	}
	return fmt.Sprintf("%s { %s }", e.Suggestion.Selector, e.Suggestion.CSS)
}

// Advice says in words what Fix does not.
func (e Entry) Advice() string {
	if e.Control != nil {
		var path []string
		for _, action := range e.Control.Path() {
			path = append(path, action.Describe())
		}
		return "To see it by hand, open the entry page and use " + strings.Join(path, ", then ") + "."
	}
	if e.Suggestion == nil {
		return ""
	}
	return e.Suggestion.Note
}
