//go:build unix

package store

import (
	"errors"
	"os"
	"syscall"
)

func lockFile(file *os.File, kind lockKind) error {
	how := syscall.LOCK_SH
	if kind == exclusive {
		how = syscall.LOCK_EX
	}
	switch err := syscall.Flock(int(file.Fd()), how|syscall.LOCK_NB); {
	case err == nil:
		return nil
	case errors.Is(err, syscall.EWOULDBLOCK):
		return errLocked
	}
	// As on NFS, which locks only what is open for writing.
	return errors.ErrUnsupported
}
