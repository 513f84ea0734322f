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

// LoginJob is one sign-in.
type LoginJob struct {
	// URL is the page to open, and Path the file to save the session to.
	URL, Path string
	Options   capture.LoginOptions
	// Steps sign in with no window. When nil, a person does so in a window and then sends a line to Confirm.
	Steps   []capture.Step
	Confirm io.Reader
	Prompt  io.Writer
}

// Login signs in and saves the session. When it fails, the file is left as it was.
func Login(ctx context.Context, job LoginJob) (*capture.StorageState, error) {
	job.Options.Warn = func(message string) { _, _ = fmt.Fprintln(job.Prompt, "pagereel: warning:", message) }
	state, err := job.signIn(ctx)
	if err != nil {
		return nil, err
	}
	if len(state.Cookies)+len(state.Origins)+len(state.SessionStorage) == 0 {
		return nil, errors.New("the page holds no cookie and no stored value, so there is no session to save; did the sign-in finish?")
	}
	text, err := json.MarshalIndent(state, "", "  ")
	if err != nil {
		return nil, err
	}
	if err := ignoreInGit(job.Path); err != nil {
		return nil, err
	}
	return state, atomicfile.WritePrivate(job.Path, append(text, '\n'))
}

func (job LoginJob) signIn(ctx context.Context) (*capture.StorageState, error) {
	if job.Steps == nil {
		return capture.Login(ctx, job.URL, job.Options, job.awaitEnter)
	}
	browser, err := capture.Launch()
	if err != nil {
		return nil, err
	}
	defer browser.Close()
	return browser.LoginBySteps(ctx, job.URL, job.Steps, job.Options)
}

func (job LoginJob) awaitEnter(ctx context.Context) error {
	_, _ = fmt.Fprintln(job.Prompt, "Sign in in the browser window, then press Enter here.")
	answered := make(chan error, 1)
	go func() {
		_, err := bufio.NewReader(job.Confirm).ReadString('\n')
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
