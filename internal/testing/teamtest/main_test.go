package teamtest

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// installCommand is the tutorial's.
const installCommand, root = "go install ./cmd/pagereel", "../../.."

var program string

func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		// Every test here starts a browser.
		return
	}
	dir, err := os.MkdirTemp("", "pagereel-teamtest-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	program = filepath.Join(dir, "pagereel")
	install := exec.Command("sh", "-c", installCommand)
	install.Dir, install.Env = root, append(os.Environ(), "GOBIN="+dir)
	if output, err := install.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	m.Run()
}

// project is a folder that pagereel runs in.
type project struct {
	*testing.T
	dir string
}

func newProject(t *testing.T) project { return project{t, t.TempDir()} }

func (p project) write(name, content string) {
	p.Helper()
	path := filepath.Join(p.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		p.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		p.Fatal(err)
	}
}

func (p project) read(name string) string {
	p.Helper()
	content, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		p.Fatal(err)
	}
	return string(content)
}

// run runs a shell command line, requires its exit code and returns its output.
func (p project) run(wantCode int, line string) string {
	p.Helper()
	command := exec.Command("sh", "-c", line)
	command.Dir = p.dir
	command.Env = append(os.Environ(), "PATH="+filepath.Dir(program)+string(os.PathListSeparator)+os.Getenv("PATH"))
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState.ExitCode() != wantCode {
		p.Fatalf("%s: %v, want exit %d\n%s%s", line, err, wantCode, &stdout, &stderr)
	}
	return stdout.String()
}

// says requires each text in the output, and the absence of each that starts with "!".
func (p project) says(output string, texts ...string) {
	p.Helper()
	for _, text := range texts {
		if bare, absent := strings.CutPrefix(text, "!"); strings.Contains(output, bare) == absent {
			p.Errorf("want %s in:\n%.3000s", text, output)
		}
	}
}

func page(body string) string {
	return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Seed library</title><h1>Seed library</h1><p>Borrow seeds in spring, and bring back what you harvest in autumn.</p>` + body
}
