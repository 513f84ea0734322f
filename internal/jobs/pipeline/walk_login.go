package pipeline

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/base/atomicfile"
)

// Login opens a window on url, and saves its session to path once a line is read from confirm.
func Login(ctx context.Context, url, path string, isolate bool, confirm io.Reader, prompt io.Writer) (*capture.StorageState, error) {
	warn := func(message string) { _, _ = fmt.Fprintln(prompt, "pagereel: warning:", message) }
	state, err := capture.Login(ctx, url, capture.LoginOptions{Isolate: isolate, Warn: warn}, func(ctx context.Context) error {
		_, _ = fmt.Fprintln(prompt, "Sign in in the browser window, then press Enter here.")
		answered := make(chan error, 1)
		go func() {
			_, err := bufio.NewReader(confirm).ReadString('\n')
			answered <- err
		}()
		select {
		case err := <-answered:
			if err != nil {
				return errors.New("standard input ended before Enter was pressed, so nothing was saved")
			}
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	})
	if err != nil {
		return nil, err
	}
	if len(state.Cookies)+len(state.Origins)+len(state.SessionStorage) == 0 {
		return nil, errors.New("the window holds no cookie and no stored value, so there is no session to save; did the sign-in finish?")
	}
	text, err := json.MarshalIndent(state, "", "  ")
	if err != nil {
		return nil, err
	}
	if err := ignoreInGit(path); err != nil {
		return nil, err
	}
	return state, atomicfile.WritePrivate(path, append(text, '\n'))
}

// ignoreInGit names a file in the .gitignore beside it. The graph in that folder stays visible to git.
func ignoreInGit(path string) error {
	ignore, entry := filepath.Join(filepath.Dir(path), ".gitignore"), "/"+filepath.Base(path)
	text, err := os.ReadFile(ignore)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if slices.Contains(strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n"), entry) {
		return nil
	}
	if len(text) > 0 && text[len(text)-1] != '\n' {
		text = append(text, '\n')
	}
	return atomicfile.Write(ignore, append(text, entry+"\n"...))
}
