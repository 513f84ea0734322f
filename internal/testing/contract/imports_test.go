package contract

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/pagereel/pagereel/"

const root = "../../.."

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, name))
	succeeds(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func goCommand(t *testing.T, env string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Env, command.Stderr = root, append(os.Environ(), env), os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v", strings.Join(args, " "), err)
	}
	return string(output)
}

func TestPackageBoundaries(t *testing.T) {
	for packages, banned := range map[string][]string{
		"./replay ./analyze ./checks/... ./compare": {"chromedp", "duckdb", module + "capture"},
		"./capture/...": {module + "checks", "duckdb"},
		"./queries":     {"chromedp"},
	} {
		for dependency := range strings.Lines(goCommand(t, "CGO_ENABLED=1", append([]string{"list", "-deps"}, strings.Fields(packages)...)...)) {
			for _, name := range banned {
				if strings.Contains(dependency, name) {
					t.Errorf("%s reaches %s", packages, strings.TrimSpace(dependency))
				}
			}
		}
	}
}

// The folders of internal/. Only cmd, bench and the roof itself import the roof.
var (
	floor = []string{"base", "cases", "extrachecks", "format", "recording", "store", "walk", "web"}
	roof  = []string{"cli", "jobs", "report", "result", "testing"}
)

func TestEveryInternalFolderHasALayer(t *testing.T) {
	const most = 14
	folders, err := os.ReadDir(filepath.Join(root, "internal"))
	succeeds(t, err)
	for _, folder := range folders {
		if !slices.Contains(floor, folder.Name()) && !slices.Contains(roof, folder.Name()) {
			t.Errorf("internal/%s is neither floor nor roof; see docs/architecture.md", folder.Name())
		}
	}
	if len(folders) > most {
		t.Errorf("internal/ has %d folders; group them into at most %d", len(folders), most)
	}
}

func TestTheFloorNeverImportsTheRoof(t *testing.T) {
	isAbove := func(path string) bool {
		steps := strings.Split(path, "/")
		return steps[0] == "cmd" || steps[0] == "bench" || (steps[0] == "internal" && slices.Contains(roof, steps[1]))
	}
	for line := range strings.Lines(goCommand(t, "CGO_ENABLED=1", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], module)
		for _, imported := range paths[1:] {
			if own, isOwn := strings.CutPrefix(imported, module); isOwn && isAbove(own) && !isAbove(importer) {
				t.Errorf("%s imports %s", importer, own)
			}
		}
	}
}

func TestAnalysisBuildsWithoutCgo(t *testing.T) {
	goCommand(t, "CGO_ENABLED=0", "build", "./replay", "./analyze", "./checks/...", "./compare")
}
