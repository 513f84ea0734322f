package teamtest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTutorial types the tutorial's commands, and looks for the lines that it shows, in their order.
func TestTutorial(t *testing.T) {
	source := project{t, root}
	tutorial := source.read("docs/tutorial.md")
	source.says(tutorial, "\n"+installCommand+"\n")
	p := project{t, filepath.Join(t.TempDir(), "pagereel")}
	if err := os.CopyFS(filepath.Join(p.dir, "examples/seeds"), os.DirFS(filepath.Join(root, "examples/seeds"))); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"} {
		t.Setenv(name, "test")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)

	var command, unread string
	for _, block := range regexp.MustCompile("(?s)```console\n(.*?)\n```").FindAllStringSubmatch(tutorial, -1) {
		for line := range strings.SplitSeq(block[1], "\n") {
			var found bool
			if folder, isMove := strings.CutPrefix(line, "$ cd "); isMove {
				p.dir = filepath.Join(p.dir, folder)
			} else if typed, isCommand := strings.CutPrefix(line, "$ "); isCommand {
				command, unread = typed, p.run(0, typed)
			} else if _, unread, found = strings.Cut(unread, line); !found {
				t.Fatalf("%s did not print, in its place: %s", command, line)
			}
		}
	}
	gate := regexp.MustCompile(`run: (pagereel .*)`).FindStringSubmatch(p.read(".github/workflows/pagereel.yml"))[1]
	p.says(tutorial, "$ "+gate+";")
}
