package contract

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/testing/needs"
	"github.com/pagereel/pagereel/replay"
)

var goPages = []string{"docs/go.md", "docs/writing-checks.md"}

func TestEveryGoExampleIsCompiled(t *testing.T) {
	compiled := read(t, "internal/testing/contract/released_test.go")
	for _, page := range goPages {
		examples := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, page), -1)
		if len(examples) == 0 {
			t.Errorf("%s has no example", page)
		}
		for _, example := range examples {
			if !strings.Contains(compiled, example[1]) {
				t.Errorf("add this example of %s to released_test.go:\n%s", page, example[1])
			}
		}
	}
}

func TestTheExampleOfAScanRuns(t *testing.T) {
	needs.Browser(t)
	page := `<!doctype html><meta name="viewport" content="width=device-width"><h1>Shop</h1><img id="logo" src="gone.png" width="80" height="80">`
	server := httptest.NewServer(http.FileServerFS(fstest.MapFS{"index.html": {Data: []byte(page)}}))
	defer server.Close()
	printed, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	succeeds(t, err)
	stdout := os.Stdout
	os.Stdout = printed
	err = scan(t.Context(), server.URL, filepath.Join(t.TempDir(), "capture"))
	os.Stdout = stdout
	succeeds(t, errors.Join(err, printed.Close()))
	text, err := os.ReadFile(printed.Name())
	succeeds(t, err)
	for _, want := range []string{`image-broken "#logo"`, "gone.png", "404"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %s in:\n%s", want, text)
		}
	}
}

func TestTheExampleOfACheckRuns(t *testing.T) {
	_, runs := thaw(t)
	dirs, err := runs[format.KindScan].Captures()
	succeeds(t, err)
	recording, err := replay.Open(dirs[0])
	succeeds(t, err)
	if status := analyzetest.Analyze(t, recording, Check, analyze.Config{}).Statuses[0]; status.Check != "image-blurry" || status.Outcome != analyze.Clean {
		t.Errorf("status %+v", status)
	}
}

func TestTheExampleOfAComparisonRuns(t *testing.T) {
	_, runs := thaw(t)
	scans, err := runs[format.KindScan].Captures()
	succeeds(t, err)
	walks, err := runs[format.KindWalk].Captures()
	succeeds(t, err)
	succeeds(t, changes(scans[0], scans[0]))
	if err := changes(scans[0], walks[0]); err == nil || !strings.Contains(err.Error(), "BEFORE is a scan") {
		t.Errorf("a scan against a walk: %v", err)
	}
}
