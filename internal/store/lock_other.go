//go:build !unix

package store

import (
	"errors"
	"os"
)

func lockFile(*os.File, lockKind) error { return errors.ErrUnsupported }
