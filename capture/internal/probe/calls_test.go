package probe

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// A wrapper names its function in a string, which no compiler checks.
func TestEveryWrapperCallsAFunctionThatItsProbeOffers(t *testing.T) {
	entries := map[string]string{"reel": load("reel/api.js", ""), "walker": load("walker/walker.js", "")}
	sources, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	called := map[string]int{}
	for _, name := range sources {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`"(reel|walker)\.(\w+)"`).FindAllStringSubmatch(string(text), -1) {
			object, function := match[1], match[2]
			called[object]++
			asMethodOrListed := regexp.MustCompile(`(?m)^  (async )?` + function + `\(.*\) \{$|[{, ] ` + function + `(,| \})`)
			if !asMethodOrListed.MatchString(entries[object]) {
				t.Errorf("%s calls %s.%s, which that probe does not offer", name, object, function)
			}
		}
	}
	if len(called) != len(entries) {
		t.Errorf("found calls of %v, want some of each probe", called)
	}
}
