package chrome

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
)

// prepareProcess hands the browser its pipes, which on Windows it takes as inherited handles.
func prepareProcess(cmd *exec.Cmd, commands, answers *os.File) {
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(commands.Fd()), syscall.Handle(answers.Fd())}}
	cmd.Args = slices.Insert(cmd.Args, 1, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", commands.Fd(), answers.Fd()))
}

// Only Unix has a janitor: here a killed run leaves its profile in the temporary folder.
func removeWhenOrphaned(...string) (dismiss func(), err error) { return func() {}, nil }

func shorten(dir string) (string, error) { return dir, nil }
