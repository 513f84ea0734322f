package fix

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
)

// signature is in the first line of each file, and tells it from a user's own.
const signature = "Written by pagereel fix, and replaced when it runs again."

// Files names where the stylesheet and the Markdown report go.
type Files struct{ CSS, Report string }

// Check refuses a path that holds a file which fix did not write.
func (f Files) Check() error {
	if f.CSS == "" || f.Report == "" || filepath.Clean(f.CSS) == filepath.Clean(f.Report) {
		return errors.New("--css and --report must name two different files")
	}
	for _, path := range []string{f.CSS, f.Report} {
		text, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if first, _, _ := bytes.Cut(text, []byte("\n")); len(text) > 0 && !bytes.Contains(first, []byte(signature)) {
			return fmt.Errorf("%s was not written by pagereel fix, which never edits your files; name another with --css or --report", path)
		}
	}
	return nil
}

// Write saves a concluded report. One with no findings leaves earlier files as
// they are, since the page may be clean because it loads that stylesheet.
func (f Files) Write(r *Report) (written bool, err error) {
	if err := f.Check(); err != nil || len(r.Changes) == 0 {
		return false, err
	}
	return true, errors.Join(
		atomicfile.Write(f.CSS, []byte("/* "+signature+" Load it after the page's own styles. */\n"+r.Stylesheet)),
		atomicfile.Write(f.Report, []byte("<!-- "+signature+" -->\n"+r.markdown())),
	)
}
