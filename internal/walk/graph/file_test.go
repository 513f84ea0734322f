package graph

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/internal/walk"
)

func loadText(t *testing.T, text string) (*Graph, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "graph.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestClickgraphsOwnKeys(t *testing.T) {
	const action = `{"kind": "fill", "selector": {"strategy": "id", "value": "#find"}, "fill": [
		{"label": "textbox \"Code\"", "value": "ORD-1", "selector": {"strategy": "id", "value": "#order"}},
		{"label": "textbox \"Password\"", "value": "hunter2", "selector": {"strategy": "id", "value": "#p"}},
		{"label": "combobox \"Size\"", "value": "Large", "option": "l", "selector": {"strategy": "css", "value": "select"}}]}`
	g, err := loadText(t, `{"clickgraphVersion": "0.1.0", "version": "0.1",
		"config": {"fields": [{"match": "#order", "value": "ORD-1"}], "fault": {"pattern": "/api/*", "status": "offline", "methods": ["POST", "PUT"]}},
		"nodes": {"a": {"path": []}, "b": {"path": [`+action+`]}}, "edges": [{"from": "a", "to": "b", "action": `+action+`}]}`)
	if err != nil {
		t.Fatal(err)
	}
	steps := []Step{{"type": "#order", "text": "ORD-1"}, {"type": "#p", "text": ""}, {"select": "select", "value": "l"}, {"click": "#find"}}
	want := []any{[]walk.Field{{Selector: "#order", Value: "ORD-1"}}, []string{"POST,PUT /api/*@offline"}, steps, steps}
	if diff := cmp.Diff(want, []any{g.Config.Fields, g.Config.FailRequests, g.Steps(g.Edges[0]), script(g.Nodes["b"].Path)}); diff != "" {
		t.Error(diff)
	}
	for config, key := range map[string]string{`{"fields": [{"value": "x"}]}`: "config.fields[0]", `{"fault": {"pattern": "/a", "status": 200}}`: "config.fault"} {
		if _, err := loadText(t, `{"nodes": {"a": {}}, "config": `+config+`}`); err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s: %v", config, err)
		}
	}
}

func TestAMergeConflictIsLocated(t *testing.T) {
	if _, err := loadText(t, "{\n<<<<<<< HEAD\n"); err == nil || !strings.Contains(err.Error(), "graph.json:2:1") {
		t.Errorf("got %v", err)
	}
}

func TestAGraphThatDoesNotSayWasMadeWithWrites(t *testing.T) {
	if g, err := loadText(t, `{"pagereelVersion": "1", "nodes": {"a": {}}, "config": {}}`); err != nil || !g.Config.AllowWrites {
		t.Errorf("got %+v, %v", g, err)
	}
	path := filepath.Join(t.TempDir(), "graph.json")
	if err := sketch("/#a Send held").Save(path); err != nil {
		t.Fatal(err)
	}
	if g, err := Load(path); err != nil || g.Config.AllowWrites || !g.Edges[0].Held {
		t.Errorf("got %+v, %v", g, err)
	}
}

func TestWritesAreInheritedForTheSameHostAlone(t *testing.T) {
	g := &Graph{BaseURL: "https://staging.example.test/app"}
	g.Config.AllowDangerous = true
	for target, want := range map[string]bool{"https://staging.example.test/other": true, "https://example.test/app": false, "https://staging.example.test:8443/": false} {
		if got := g.Inherit(target); got.AllowWrites != want || got.AllowDangerous {
			t.Errorf("%s: %+v", target, got)
		}
	}
}

// The sentences are spelled out, since they stand for files that users have saved.
func TestSavedSentencesBecomeReasons(t *testing.T) {
	for _, maker := range []string{"pagereelVersion", "clickgraphVersion"} {
		saved := func(outcome string) *Graph {
			g, err := loadText(t, `{"`+maker+`": "0.1.0", "nodes": {"a": {}}, "edges": [{"from": "a", "outcome": `+outcome+`}]}`)
			if err != nil {
				t.Fatal(err)
			}
			return g
		}
		for note, want := range map[string]struct {
			reason      walk.Reason
			regressions int
		}{
			"nothing offers it to the user as something to click":                     {walk.ReasonLooksInert, 1},
			"it may have had nothing to do":                                           {walk.ReasonNothingToUndo, 1},
			"it is already the active one":                                            {walk.ReasonAlreadyActive, 0},
			"not judged: a canvas that is redrawn all the time could hide its effect": {walk.ReasonBusyCanvas, 0},
			"another tool's words":                                                    {walk.NoReason, 0},
		} {
			now := saved(`{"kind": "no-effect", "benign": true, "note": "` + note + `"}`)
			if got := now.Edges[0].Outcome; got.Reason != want.reason || got.Note != note {
				t.Errorf("%s: %q was read as %+v", maker, note, got)
			}
			if got := Compare(saved(`{"kind": "state-changed"}`), now).Regressions; len(got) != want.regressions {
				t.Errorf("%s: %q, after it had worked: %+v", maker, note, got)
			}
		}
	}
}
