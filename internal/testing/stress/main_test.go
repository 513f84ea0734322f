//go:build stress

package stress

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// binary is the pagereel under test.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "stress-")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(dir, "pagereel")
	code := 1
	if output, err := exec.Command("go", "build", "-o", binary, "../../../cmd/pagereel").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "building pagereel: %v\n%s", err, output)
	} else {
		code = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}
