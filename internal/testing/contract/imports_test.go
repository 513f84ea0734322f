package contract

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/pagereel/pagereel/"

func goCommand(t *testing.T, env string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Env, command.Stderr = "../../..", append(os.Environ(), env), os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v", strings.Join(args, " "), err)
	}
	return string(output)
}

func TestPackageBoundaries(t *testing.T) {
	for packages, banned := range map[string][]string{
		"./replay ./analyze ./checks/...": {"chromedp", "duckdb", module + "capture"},
		"./capture/...":                   {module + "checks", "duckdb"},
		"./queries":                       {"chromedp"},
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

func TestAnalysisBuildsWithoutCgo(t *testing.T) {
	goCommand(t, "CGO_ENABLED=0", "build", "./replay", "./analyze", "./checks/...")
}
