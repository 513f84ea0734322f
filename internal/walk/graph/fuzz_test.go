package graph

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Whatever Load accepts must be fit to judge, to compare in either role, and to save.
func FuzzLoad(f *testing.F) {
	sound := sketch("/ menu>open state-changed /#dialog", "/ dead no-effect", "/#dialog close error", "/ far budget")
	seed, err := json.Marshal(sound)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Add([]byte(`{"version":"0.1","nodes":{"a":{}},"edges":[{"from":"a","to":"b","outcome":{"kind":"no-effect"}}],"coverage":{"skipped":[{"nodeId":"c","label":"link \"x\""}]}}`))
	path := filepath.Join(f.TempDir(), "graph.json")
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := os.WriteFile(path, content, 0o644); err != nil {
			t.Fatal(err)
		}
		g, err := Load(path)
		if err != nil {
			if !strings.Contains(err.Error(), path) {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		for _, edge := range g.Edges {
			g.Steps(edge)
		}
		if _, err := json.Marshal([]any{g, g.BrokenControls(), Compare(g, sound), Compare(sound, g), Compare(g, g)}); err != nil {
			t.Fatal(err)
		}
	})
}
