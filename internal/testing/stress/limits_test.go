//go:build stress && linux

package stress

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pagereel/pagereel/internal/format"
)

const timeCap = 3 * time.Minute

// capped runs pagereel under a limit on its data that the kernel enforces, and
// kills it at the time cap. Each of the browser's processes inherits the limit.
func capped(t *testing.T, memoryMB int, dir string, args ...string) printed {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeCap)
	defer cancel()
	script := fmt.Sprintf(`ulimit -d %d && exec "$@"`, memoryMB<<10)
	p := &invocation{Cmd: exec.CommandContext(ctx, "sh", append([]string{"-c", script, "sh", binary}, args...)...)}
	p.Dir, p.Stdout, p.Stderr = dir, &p.stdout, &p.stderr
	succeeds(t, p.Start())
	return p.document(t)
}

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPagesAtAndPastTheLimitsFitTheCaps(t *testing.T) {
	site := serveTrouble(t, map[string]string{
		"/many":      `<div hidden>` + strings.Repeat("<i></i>", 100_001) + `</div>`,
		"/deep":      nested(1100),
		"/wordy":     `<div hidden></div><script>document.querySelector("div").textContent = "word ".repeat(11e6)</script>`,
		"/long-text": `<div hidden>` + strings.Repeat("word ", 60_000) + `</div>`,
		"/noisy":     `<script>for (let i = 0; i < 6000; i++) document.body.appendChild(new Image()).dispatchEvent(new Event("error")), console.error("again", i), document.body.lastChild.remove()</script>`,
		"/just-many": `<div hidden>` + strings.Repeat("<i></i>", 99_000) + `</div>`,
		"/just-deep": nested(990),
	})
	d := capped(t, 2048, t.TempDir(), scanArgs(site, "/many /deep /wordy /long-text /noisy /just-many /just-deep", "--jobs", "1")...)
	for path, cause := range map[string]string{"/many": "at most 100000", "/deep": "levels of nesting", "/wordy": "characters of text"} {
		if got := gapFor(d.Coverage.NotMeasured, path); !strings.Contains(got, cause) {
			t.Errorf("%s: got %q, want %q", path, got, cause)
		}
	}
	for path, cause := range map[string]string{"/long-text": "nodes truncated", "/noisy": "events truncated"} {
		if got := gapFor(d.Coverage.Incomplete, path); !strings.Contains(got, cause) {
			t.Errorf("%s: got %q, want %q", path, got, cause)
		}
	}
	if d.Coverage.Captured != 4 || len(d.Coverage.Failed) > 0 {
		t.Errorf("coverage: %+v", d.Coverage)
	}
}

func nested(levels int) string {
	return fmt.Sprintf(`<div hidden></div><script>for (let i = 0, at = document.querySelector("div"); i < %d; i++) at = at.appendChild(document.createElement("b"))</script>`, levels)
}

// Each capture is altered with care: where a table changes, its size and checksum in the manifest follow.
func TestHostileCapturesFitTheCapsAndTheReplayGoesOn(t *testing.T) {
	site, dir := serveTrouble(t, nil), t.TempDir()
	invoke(t, dir, scanArgs(site, "/calm")...).document(t)
	found, _ := filepath.Glob(filepath.Join(dir, ".pagereel", "runs", "*", "captures", "*"))
	if len(found) != 1 {
		t.Fatalf("captures: %v", found)
	}
	reader, err := format.Open(found[0])
	succeeds(t, err)
	nodes, err := format.Read(reader, format.Nodes)
	succeeds(t, err)
	encode := func(rows []format.Node) []byte {
		file, err := format.Nodes.Encode(rows, nil)
		succeeds(t, err)
		return file
	}
	replaceWith := func(file []byte) func(string) error {
		return func(path string) error {
			own, err := format.Open(filepath.Dir(path))
			succeeds(t, err)
			own.Manifest.Files[format.Nodes.File()] = format.FileInfo{Bytes: int64(len(file)), Rows: len(nodes), SHA256: fmt.Sprintf("%x", sha256.Sum256(file))}
			text, err := json.Marshal(own.Manifest)
			succeeds(t, err)
			succeeds(t, os.WriteFile(filepath.Join(own.Name, format.ManifestFile), text, 0o644))
			return os.WriteFile(path, file, 0o644)
		}
	}
	// Arrow puts a buffer's length just before its zstd frame.
	lying := encode(nodes)
	copy(lying[bytes.Index(lying, []byte("\x28\xb5\x2f\xfd"))-8:], "\x00\x00\x00\x00\x10\x00\x00\x00")
	nodes[len(nodes)-1].ID = 1<<31 - 1
	alterations := map[string]func(path string) error{
		"claims-64-gb":   replaceWith(lying),
		"huge-id":        replaceWith(encode(nodes)),
		"sparse-100-gb":  func(path string) error { return os.Truncate(path, 100<<30) },
		"sparse-1000-mb": func(path string) error { return os.Truncate(path, 1000<<20) },
		"pipe":           func(path string) error { succeeds(t, os.Remove(path)); return syscall.Mkfifo(path, 0o644) },
		"link-outside": func(path string) error {
			succeeds(t, os.Remove(path))
			return os.Symlink(filepath.Join(found[0], format.Nodes.File()), path)
		},
	}
	for name, alter := range alterations {
		copied := found[0] + "-" + name
		succeeds(t, os.CopyFS(copied, os.DirFS(found[0])))
		succeeds(t, alter(filepath.Join(copied, format.Nodes.File())))
	}
	d := capped(t, 1024, dir, "replay", "--json", "--jobs", "2")
	for name := range alterations {
		if got := gapFor(d.Coverage.NotMeasured, name); !strings.Contains(got, format.Nodes.File()) {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if d.ExitCode != 2 || d.Coverage.Captured != 1 {
		t.Errorf("exit %d: %s", d.ExitCode, d.Verdict)
	}
}
