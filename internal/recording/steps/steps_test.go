package steps

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func load(t *testing.T, text string) ([]Step, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mes étapes.json")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestFileSavedOnWindows(t *testing.T) {
	got, err := load(t, "\uFEFF[\r\n{\"Click\": \"#a\"},\r\n\r\n{\"wait\": 0},\r\n{\"type\": \"#b\", \"text\": \"é\"}]\r\n")
	if diff := cmp.Diff([]Step{{Click: "#a"}, {Wait: new(0.0)}, {Type: "#b", Text: "é"}}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestRecorderExport(t *testing.T) {
	got, err := load(t, `{"title": "t", "steps": [
		{"type": "setViewport", "width": 900}, {"type": "navigate", "url": "http://h/"},
		{"type": "click", "selectors": [["aria/Search"], ["my-app", "#q"]], "offsetX": 3},
		{"type": "change", "value": "oars", "selectors": ["xpath///input", "pierce/#q"]},
		{"type": "keyDown", "key": "Shift"}, {"type": "keyDown", "key": "Tab"}, {"type": "keyUp", "key": "Tab"}, {"type": "keyUp", "key": "Shift"},
		{"type": "keyDown", "key": "Enter"}, {"type": "navigate", "url": "http://h//cart?a=1#b"},
		{"type": "keyDown", "key": "Control"},
		{"type": "doubleClick", "target": "main", "frame": [1], "button": "secondary", "selectors": [["aria/Card", "b"], ["#row"]], "offsetX": 3, "offsetY": 4},
		{"type": "waitForElement", "selectors": ["#spin"], "visible": false},
		{"type": "waitForElement", "selectors": ["li"], "operator": "==", "count": 2, "attributes": {"role": "option"}}]}`)
	want := []Step{
		{Click: "my-app >>> #q"}, {Type: "#q", Text: "oars"}, {Press: "Shift+Tab"}, {Press: "Enter"}, {Navigate: "/cart?a=1#b"},
		{Click: ":frame(1) >>> #row", Button: "right", Double: true, Holding: "Control", At: &[2]float64{3, 4}},
		{WaitFor: "#spin", AtMost: new(0)}, {WaitFor: `li[role="option"]`, AtLeast: new(2), AtMost: new(2)},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`[{"clik": "#a"}]`:                 "click",
		`[{"click": "#a", "wait": 5}]`:     "step 1: it has both click and wait",
		`[{"click": "#a"}, {}]`:            "step 2: it does nothing",
		`[{"wait": -1}]`:                   "milliseconds",
		`[{"press": "Entr"}]`:              "Enter",
		`[{"click": "#a", "text": "x"}]`:   "text goes with type",
		`{"click": "#a"}`:                  "want an array",
		`{"steps": [{"type": "emulate"}]}`: `cannot replay a "emulate" step`,

		`[{"click": "#a", "button": "both"}]`: "left, middle or right",
		`[{"click": "#a", "atMost": 0}]`:      "go with waitFor",
		`[{"click": "#a", "holding": "Tab"}]`: "holding takes",

		`{"steps": [{"type": "click", "target": "http://pay/", "selectors": ["a"]}]}`:                     "another window",
		`{"steps": [{"type": "navigate", "url": "http://a/"}, {"type": "navigate", "url": "http://b/"}]}`: "leaves http://a for http://b",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "mes étapes.json") {
			t.Errorf("%s: got %v, want the file's name and %q", text, err, want)
		}
	}
}

func TestParseKey(t *testing.T) {
	for text, want := range map[string]Key{"esc": {"Escape", 0}, "ctrl+Shift+K": {"K", 10}, "+": {"+", 0}, "Control++": {"+", 2}, "Space": {" ", 0}} {
		if got, err := ParseKey(text); err != nil || got != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`[{"press": "Shift+Tab"}]`))
	f.Add([]byte(`{"steps": [{"type": "click", "selectors": [[], ["a"]]}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if script, err := Parse("f", text); err == nil && Validate(script) != nil {
			t.Errorf("an invalid script was accepted: %+v", script)
		}
	})
}

func TestExpand(t *testing.T) {
	script, err := Expand([]Step{{Text: "${WHO}@example.test"}, {Text: "$${WHO} costs $5 ${}"}}, func(name string) (string, error) { return "<" + name + ">", nil })
	if err != nil || script[0].Text != "<WHO>@example.test" || !script[0].Secret || script[1].Text != "${WHO} costs $5 ${}" || script[1].Secret {
		t.Errorf("%+v, %v", script, err)
	}
}
