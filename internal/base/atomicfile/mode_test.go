//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestPermissions(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	path := filepath.Join(t.TempDir(), "file")
	for i, step := range []struct {
		write func(string, []byte) error
		want  os.FileMode
	}{{Write, 0o640}, {WritePrivate, 0o600}, {Write, 0o600}} {
		if err := step.write(path, nil); err != nil {
			t.Fatal(err)
		}
		if info, _ := os.Stat(path); info.Mode().Perm() != step.want {
			t.Errorf("write %d gave %v, want %v", i, info.Mode(), step.want)
		}
	}
}
