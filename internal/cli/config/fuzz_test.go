package config

import (
	"strings"
	"testing"
)

func FuzzFile(f *testing.F) {
	for _, seed := range []string{
		"jobs = 2\nisolate = true\n[set]\ntext-invisible.ratio = 2\n[scan]\nprofile = [\"a\", [\"b\"]]\n",
		"scan = 1\n", "checks = []\njobs = []\n", "[[scan]]\njobs = 1979-05-27\n", "[checks]\nset = {a = {b = nan}}\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		saw := run(t, file, "scan --profile mine")
		if !strings.HasPrefix(saw, DefaultFile) && !strings.Contains(saw, " [mine] ") {
			t.Fatalf("neither an error that names the file nor the command line's value: %s", saw)
		}
	})
}
