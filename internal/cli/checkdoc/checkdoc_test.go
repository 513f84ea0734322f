package checkdoc

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/checks"
)

var update = flag.Bool("update", false, "write the reference page")

func TestReferencePageIsCurrent(t *testing.T) {
	const path = "../../../docs/checks.md"
	want := Markdown(checks.All())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Fatalf("docs/checks.md is stale (%v); run go test ./internal/cli/checkdoc -update", err)
	}
}

func TestExplainGivesSettingsTheirFullNames(t *testing.T) {
	selected, err := checks.Select("text-invisible")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := Explain(&out, selected); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), "text-invisible.ratio = 1.5:1") {
		t.Errorf("the ratio setting is missing from:\n%s", out.String())
	}
}
