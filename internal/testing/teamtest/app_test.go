package teamtest

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/pagereel/pagereel/internal/recording/serve"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

// serveApp serves a two-page app with one dead button and one leak, from the project's folder "app".
func (p project) serveApp() string {
	p.Helper()
	p.write("app/index.html", page(`<a href="beans.html">Beans</a> <button id="renew">Renew loan</button>
		<button onclick="this.after(' Opens at ten.')">Show hours</button>`))
	p.write("app/beans.html", page(`<h2>Beans</h2><p id="stock">In stock: [object Object]</p><a href="./">Back</a>`))
	return p.serve("app")
}

func (p project) serve(folder string) string {
	p.Helper()
	handler, err := serve.Dir(filepath.Join(p.dir, folder))
	if err != nil {
		p.Fatal(err)
	}
	server, err := serve.Start(handler)
	if err != nil {
		p.Fatal(err)
	}
	p.Cleanup(func() { _ = server.Close() })
	return server.URL
}

func TestAnAgentsSession(t *testing.T) {
	p := newProject(t)
	app := p.serveApp()
	server := exec.Command(program, "mcp", "--store", "runs here")
	server.Dir = p.dir
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Close() }()
	call := func(tool, arguments string) string {
		t.Helper()
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(strings.ReplaceAll(arguments, "APP", app))})
		if err != nil {
			t.Fatal(tool, err)
		}
		text := result.Content[0].(*mcp.TextContent).Text
		if result.IsError {
			return "tool error: " + text
		}
		return text
	}

	p.says(call("scan", `{"targets": ["APP"], "profiles": ["phone-light"], "isolate": true, "steps": [{"click": "a"}]}`), `"ok":false`, `"element":"#stock"`)
	p.says(call("query", `{"sql": "select kind, selector from findings"}`), `"rows":[["text-template-leak","#stock"]]`)
	p.says(call("query", `{"sql": "from read_text('app/index.html')"}`), "tool error", "!Seed library")
	p.says(call("replay", `{"checks": ["image-broken"]}`), `"ok":true`)
	p.says(call("replay", `{"checks": ["image-brokn"]}`), "tool error", "did you mean")
	p.run(0, `pagereel replay --store "runs here" --fail-on never && pagereel accept --store "runs here"`)
	p.says(call("replay", `{"baseline": "pagereel-baseline.json"}`), `"ok":true`, "!#stock")

	p.says(call("walk", `{"url": "APP", "isolate": true}`), `"kind":"no-effect"`, "Renew loan", "#stock", "!Show hours")
	p.write("app/index.html", strings.Replace(p.read("app/index.html"), "onclick", "data-click", 1))
	p.says(call("diff", `{"url": "APP", "isolate": true}`), `"ok":false`, "Show hours", "!Renew loan")
}

func TestPagereelFindsNothingInItsOwnReport(t *testing.T) {
	p := newProject(t)
	app := p.serveApp()
	p.run(1, "pagereel walk --isolate "+app)
	p.write("app/index.html", strings.Replace(p.read("app/index.html"), "Show hours</button>", "Show hours</button><p id='due'>Due: Invalid Date</p>", 1))
	p.write("app/beans.html", page(`<h2>Beans</h2>`))
	first := strings.TrimSpace(p.run(0, "ls .pagereel/runs"))
	p.run(1, "pagereel walk --isolate "+app)
	p.run(0, "PAGEREEL_BROWSER=/nonexistent pagereel report -o out/index.html --against "+first)

	data := p.report("out/index.html")
	var entries, pictures []string
	for _, entry := range data.Entries {
		entries = append(entries, entry.Status+" "+entry.Kind)
	}
	p.says(strings.Join(entries, "\n"), "new text-template-leak", "new gone", "known no-effect", "fixed text-template-leak")
	for _, edge := range data.Walks[0].Edges {
		for _, shot := range edge.Shots {
			pictures = append(pictures, edge.Control+" "+shot.Caption)
		}
	}
	p.says(strings.Join(pictures, "\n"), `link "Beans" Before`, `link "Beans" After`, `button "Renew loan" Before`)

	report := p.serve("out")
	p.run(0, "pagereel scan --isolate --jobs 1 --profile desktop-light --profile phone-dark "+report+" '"+report+"/#/walk' '"+report+"/#/coverage'")
	actions := "20"
	if needs.Long() {
		actions = "200"
	}
	p.run(0, "pagereel walk --isolate --out report-graph.json --max-actions "+actions+" "+report)
}
