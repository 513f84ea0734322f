package completion

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

var app = &cli.App{Name: "tool", Commands: []*cli.Command{
	{Name: "scan", Usage: "record a page's faults", Flags: []cli.Flag{&cli.StringFlag{Name: "profile"}, &cli.BoolFlag{Name: "isolate"}}},
	{Name: "show"},
}}

var words = map[string][]string{"--profile": {"phone-light", "desktop-light"}}

func TestBashCompletes(t *testing.T) {
	script, err := Script(app, "bash", words)
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"s": "scan show", "scan page --i": "--isolate", "scan --profile ph": "phone-light", "show --i": "", "scan ./fi": "",
	} {
		probe := "COMP_WORDS=(tool " + typed + `); COMP_CWORD=$((${#COMP_WORDS[@]}-1)); _tool; echo "${COMPREPLY[*]}"`
		out, err := exec.Command("bash", "-c", script+probe).CombinedOutput()
		if got := strings.TrimSpace(string(out)); err != nil || got != want {
			t.Errorf("%q completes to %q (%v), want %q", typed, got, err, want)
		}
	}
}

func TestFishQuotesUsage(t *testing.T) {
	script, err := Script(app, "fish", words)
	for _, want := range []string{`-d 'record a page\'s faults'`, "-l profile -r -f -a 'phone-light desktop-light'"} {
		if err != nil || !strings.Contains(script, want) {
			t.Errorf("no %s in:\n%s%v", want, script, err)
		}
	}
}
