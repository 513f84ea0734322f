//go:build !unix

package chrome

import "os/exec"

func ownProcessGroup(*exec.Cmd) {}

// Only Unix has a janitor: elsewhere a killed run leaves its profile in the temporary folder.
func removeWhenOrphaned(string) (dismiss func(), err error) { return func() {}, nil }
