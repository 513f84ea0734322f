package mcpserver

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// call sends one tool call from a real client and returns the answer's text.
func call(t *testing.T, backend Backend, tool, arguments string) (text string, failed bool) {
	t.Helper()
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := New("test", backend).Connect(t.Context(), serverEnd, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), clientEnd, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Close() }()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return err.Error(), true
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func TestScanIsGroupedAndCut(t *testing.T) {
	var ran []string
	backend := Backend{Command: func(_ context.Context, args []string) ([]byte, error) {
		ran = args
		return []byte(`{"ok": false, "verdict": "3 findings", "findings": [
			{"kind": "font-failed", "severity": "low", "url": "/a", "profile": "p", "selector": "h1", "message": "fallback"},
			{"kind": "text-invisible", "severity": "high", "url": "/a", "profile": "p", "selector": "#f", "message": "gone", "suggestion": {"selector": "#f", "css": "color: #000;"}},
			{"kind": "text-invisible", "severity": "high", "url": "/b", "profile": "p", "selector": "#f", "message": "gone"}],
			"coverage": {"notMeasured": [{"url": "/c", "reason": "HTTP 500"}], "abstained": {"text-invisible": 2}}}`), nil
	}}
	text, _ := call(t, backend, "scan", `{"targets": ["dist"], "isolate": true, "set": {"text-invisible.ratio": 3}, "limit": 1}`)
	var got answer
	if err := json.Unmarshal([]byte(text), &got); err != nil {
		t.Fatal(err, text)
	}
	want := answer{
		Verdict: "3 findings", Omitted: 1,
		Faults:     []fault{{"text-invisible", "high", "#f", "gone", "#f { color: #000; }", []string{"/a p", "/b p"}}},
		NotCovered: []string{"/c was not measured: HTTP 500", "undecided: text-invisible (2)"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if args := strings.Join(ran, " "); args != "scan --json --set=text-invisible.ratio=3 --isolate dist" {
		t.Errorf("ran %s", args)
	}
}

func TestAnArgumentCannotBecomeAFlag(t *testing.T) {
	if text, failed := call(t, Backend{}, "walk", `{"url": "--allow-dangerous"}`); !failed || !strings.Contains(text, "not a URL") {
		t.Errorf("got %s", text)
	}
}

func TestQueryLeavesOutBinaryCells(t *testing.T) {
	backend := Backend{Query: func(_ context.Context, _ string, limit int) (Table, error) {
		return Table{Columns: []string{"image"}, Rows: [][]any{{[]byte("abc")}, {nil}}[:limit], MoreRows: true}, nil
	}}
	want := `{"columns":["image"],"moreRows":true,"rows":[["(3 bytes)"]]}`
	text, _ := call(t, backend, "query", `{"sql": "from screenshots", "limit": 1}`)
	var decoded map[string]any
	if err := json.Unmarshal([]byte(text), &decoded); err != nil {
		t.Fatal(err, text)
	}
	if got, _ := json.Marshal(decoded); string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
