package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/report/answer"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

func connect(t *testing.T, backend Backend, options *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := New("test", backend).Connect(t.Context(), serverEnd, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(t.Context(), clientEnd, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// call sends one tool call from a real client and returns the answer's text.
func call(t *testing.T, backend Backend, tool, arguments string) (text string, failed bool) {
	t.Helper()
	result, err := connect(t, backend, nil).CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return err.Error(), true
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func TestScanIsGroupedAndCut(t *testing.T) {
	var ran []string
	backend := Backend{Command: func(_ context.Context, args []string) ([]byte, error) {
		ran = args
		view := &result.View{
			Statuses: []analyze.Status{{Check: "text-invisible", Abstained: 2}},
			Writes:   []safety.Write{{Method: "POST", URL: "/like", Held: true}, {Method: "POST", URL: "/sent"}},
		}
		run := &result.Run{Views: []*result.View{view, {URL: "/c", NotMeasured: "HTTP 500"}}}
		for _, f := range []analyze.Finding{
			{Kind: "font-failed", Severity: "low", URL: "/a", Profile: "p", Selector: "h1", Message: "fallback"},
			{Kind: "text-invisible", Severity: "high", URL: "/a", Profile: "p", Selector: "#f", Message: "gone", Suggestion: &analyze.Suggestion{Selector: "#f", CSS: "color: #000;"}},
			{Kind: "text-invisible", Severity: "high", URL: "/b", Profile: "p", Selector: "#f", Message: "gone"},
		} {
			run.Findings = append(run.Findings, result.Entry{Finding: f, View: view})
		}
		return json.Marshal(answer.Of(run))
	}}
	text, _ := call(t, backend, "scan", `{"targets": ["dist"], "isolate": true, "set": {"text-invisible.ratio": 3}, "limit": 1}`)
	var got answer.Answer
	if err := json.Unmarshal([]byte(text), &got); err != nil {
		t.Fatal(err, text)
	}
	want := answer.Answer{
		Verdict: "2 faults (3 findings) in 1 page view; 1 not measured", Omitted: 1,
		Faults:     []answer.Fault{{Kind: "text-invisible", Severity: "high", Element: "#f", Message: "gone", Fix: "#f { color: #000; }", Where: []string{"/a p", "/b p"}}},
		NotCovered: []string{"/c was not measured: HTTP 500", "undecided: text-invisible (2)", "what follows the writes that were held back: POST /like"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if args := strings.Join(ran, " "); args != "scan --mcp-answer --set=text-invisible.ratio=3 --isolate dist" {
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

func TestOnlyTheServersOwnerCanAllowWrites(t *testing.T) {
	const refused = "pagereel mcp --allow-writes"
	for _, c := range []struct {
		allowed               bool
		tool, arguments, want string
	}{
		{false, "walk", `{"url": "app", "allowWrites": true}`, refused},
		{false, "diff", `{"url": "app", "safeRequests": ["POST /*"]}`, refused},
		{false, "scan", `{"targets": ["app"], "safeRequests": ["POST /*"]}`, refused},
		{false, "walk", `{"url": "app", "fillForms": true}`, "--mcp-answer --no-allow-writes --fill-forms app"},
		{false, "diff", `{"url": "app", "allowOrigins": ["localhost:81"]}`, "--mcp-answer --allow-origin=localhost:81 --no-allow-writes app"},
		{true, "walk", `{"url": "app", "allowWrites": true, "safeRequests": ["POST /s"]}`, "--mcp-answer --safe-requests=POST /s --allow-writes app"},
		{true, "diff", `{"url": "app", "allowWrites": false}`, "--mcp-answer --no-allow-writes app"},
		{true, "diff", `{"url": "app"}`, "--mcp-answer app"},
	} {
		backend := Backend{AllowWrites: c.allowed, Command: func(_ context.Context, args []string) ([]byte, error) {
			return json.Marshal(map[string]string{"verdict": strings.Join(args, " ")})
		}}
		if text, failed := call(t, backend, c.tool, c.arguments); !strings.Contains(text, c.want) || failed != (c.want == refused) {
			t.Errorf("%+v: got %s", c, text)
		}
	}
}

func TestToolsThatUseTheAppSaySo(t *testing.T) {
	for tool, err := range connect(t, Backend{}, nil).Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		destructive := !tool.Annotations.ReadOnlyHint && *tool.Annotations.DestructiveHint
		if destructive != slices.Contains([]string{"scan", "compare", "walk", "diff"}, tool.Name) {
			t.Errorf("%s: destructive is %t", tool.Name, destructive)
		}
	}
}

func TestALongCallReportsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		progress := make(chan float64, 100)
		backend := Backend{Command: func(context.Context, []string) ([]byte, error) {
			time.Sleep(progressEvery * 5 / 2)
			return []byte("{}"), nil
		}}
		session := connect(t, backend, &mcp.ClientOptions{ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) {
			progress <- r.Params.Progress
		}})
		params := &mcp.CallToolParams{Meta: mcp.Meta{"progressToken": "a"}, Name: "replay"}
		if _, err := session.CallTool(t.Context(), params); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Minute)
		if len(progress) != 3 || <-progress >= <-progress {
			t.Error("want three rising notifications, and none after the answer")
		}
	})
}

func TestAnswersAreOfBoundedSize(t *testing.T) {
	long := strings.Repeat("x", 10_000)
	table := func(rows, columns int, cell any) Backend {
		return Backend{Query: func(context.Context, string, int) (Table, error) {
			return Table{Columns: slices.Repeat([]string{"c"}, columns), Rows: slices.Repeat([][]any{slices.Repeat([]any{cell}, columns)}, rows)}, nil
		}}
	}
	failing := Backend{Query: func(context.Context, string, int) (Table, error) { return Table{}, errors.New(strings.Repeat(long, 9)) }}
	faulty := Backend{Command: func(context.Context, []string) ([]byte, error) {
		control := &graph.BrokenControl{Edge: &graph.Edge{}, State: &graph.Node{Fingerprint: walk.Fingerprint{Route: long}}}
		return json.Marshal(answer.Of(&result.Run{Findings: slices.Repeat([]result.Entry{{Finding: analyze.Finding{Target: long}, Control: control}}, 100)}))
	}}
	const sql = `{"sql": "", "limit": 1000}`
	for _, c := range []struct {
		backend               Backend
		tool, arguments, want string
	}{
		{table(1, 1, slices.Repeat([]any{map[string]any{"a": long}}, 20)), "query", sql, "bytes of JSON in all"},
		{table(1, 1, []any{1, 2}), "query", sql, "[[[1,2]]]"},
		{table(1000, 2, long), "query", sql, `"moreRows":true`},
		{table(1, 1000, long), "query", sql, "select fewer"},
		{failing, "query", sql, "x…"},
		{faulty, "replay", `{"limit": 1000}`, "omittedFaults"},
	} {
		if text, _ := call(t, c.backend, c.tool, c.arguments); len(text) > answer.MaxListBytes+1000 || !strings.Contains(text, c.want) {
			t.Errorf("want %s; got %d bytes: %.200s", c.want, len(text), text)
		}
	}
}

func TestCompareListsTheFirstChanges(t *testing.T) {
	var ran []string
	backend := Backend{Command: func(_ context.Context, args []string) ([]byte, error) {
		ran = args
		return json.Marshal(answer.Reply{Answer: answer.Answer{Changes: []answer.Change{{ID: "first"}, {ID: "second"}}}})
	}}
	text, _ := call(t, backend, "compare", `{"before": "latest", "after": "dist", "isolate": true, "ignore": ["#ad"], "limit": 1}`)
	var got answer.Answer
	if err := json.Unmarshal([]byte(text), &got); err != nil || len(got.Changes) != 1 || got.Changes[0].ID != "first" || got.OmittedChanges != 1 {
		t.Error(err, text)
	}
	if args := strings.Join(ran, " "); args != "compare --mcp-answer --ignore=#ad --isolate latest dist" {
		t.Errorf("ran %s", args)
	}
}
