//go:build unix

package chrome

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// prepareProcess hands the browser its pipes. A process group of its own lets one signal end the browser
// with its renderers, even behind a wrapper script, and keeps a terminal's Ctrl-C from reaching it first.
// If pagereel is killed, the browser exits because its DevTools pipe closes.
func prepareProcess(cmd *exec.Cmd, commands, answers *os.File) {
	cmd.ExtraFiles = []*os.File{commands, answers}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// The read ends when pagereel does, however it dies. The browser may still be
// writing as it exits, so a killed run's profile is removed more than once.
const janitorScript = `read -r dismissed || for pass in 1 2 3; do sleep 1; rm -rf -- "$@"; done; rm -rf -- "$@"`

// removeWhenOrphaned removes the paths if this process dies before it calls dismiss.
func removeWhenOrphaned(paths ...string) (dismiss func(), err error) {
	janitor := exec.Command("/bin/sh", append([]string{"-c", janitorScript, "pagereel-janitor"}, paths...)...)
	janitor.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := janitor.StdinPipe()
	if err == nil {
		err = janitor.Start()
	}
	return func() {
		_, _ = lifeline.Write([]byte("\n"))
		_ = janitor.Wait()
	}, err
}

// shorten returns a short name for a folder. Full Chromium puts a socket 45 characters
// below its temporary folder, and the path of a socket holds no more than 103.
func shorten(dir string) (string, error) {
	const longest = 56
	if len(dir) <= longest {
		return dir, nil
	}
	short := filepath.Join("/tmp", filepath.Base(dir))
	return short, os.Symlink(dir, short)
}
