package result

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestMeasurementsAreNotGoValues(t *testing.T) {
	var e Entry
	e.Measured = map[string]any{
		"culprits": []map[string]any{{"selector": "#a", "beyond": 5}, {"selector": "#b"}},
		"bytes":    2.5e7, "fixed": true, "points": [][2]int{{1, 2}, {3, 4}}, "rule": nil,
	}
	want := []string{"bytes: 25000000", "culprits: #a (beyond 5), #b", "fixed: yes", "points: (1, 2), (3, 4)", "rule: none"}
	if got := e.Measurements(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACommandShowsItsStepsAsTyped(t *testing.T) {
	steps, err := json.Marshal([]map[string]string{{"click": "ul > li"}, {"type": `<a&b> \u003e`}})
	if err != nil {
		t.Fatal(err)
	}
	want := `'[{"click":"ul > li"},{"type":"<a&b> \\u003e"}]'`
	if got := (collector{}).scanCommand("text-invisible", steps); !strings.Contains(got, want) {
		t.Errorf("no %s in %s", want, got)
	}
}
