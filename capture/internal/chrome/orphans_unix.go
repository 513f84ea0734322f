//go:build unix

package chrome

import (
	"os/exec"
	"syscall"
)

// ownProcessGroup lets one signal end the browser with its renderers, even
// behind a wrapper script, and keeps a terminal's Ctrl-C from reaching it first.
// If pagereel is killed, the browser exits because its DevTools pipe closes.
func ownProcessGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// The read ends when pagereel does, however it dies. The browser may still be
// writing as it exits, so a killed run's profile is removed more than once.
const janitorScript = `read -r dismissed || for pass in 1 2 3; do sleep 1; rm -rf -- "$1"; done; rm -rf -- "$1"`

// removeWhenOrphaned removes dir if this process dies before it calls dismiss.
func removeWhenOrphaned(dir string) (dismiss func(), err error) {
	janitor := exec.Command("/bin/sh", "-c", janitorScript, "pagereel-janitor", dir)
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
