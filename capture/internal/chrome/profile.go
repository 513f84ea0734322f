package chrome

import (
	"fmt"
	"os"
)

// profileDir is a temporary browser profile.
type profileDir struct {
	path    string
	dismiss func()
}

func newProfileDir() (*profileDir, error) {
	path, err := os.MkdirTemp("", "pagereel-")
	if err != nil {
		return nil, fmt.Errorf("making the browser's temporary profile: %w", err)
	}
	dismiss, err := removeWhenOrphaned(path)
	if err != nil {
		_ = os.Remove(path)
		return nil, fmt.Errorf("watching the browser's temporary profile: %w", err)
	}
	return &profileDir{path, dismiss}, nil
}

func (p *profileDir) remove() {
	_ = os.RemoveAll(p.path)
	p.dismiss()
}
