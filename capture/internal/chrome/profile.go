package chrome

import (
	"fmt"
	"os"
)

// profileDir is a temporary browser profile.
type profileDir struct {
	// shortPath is path, or a link to it where path is long.
	path, shortPath string
	dismiss         func()
}

func newProfileDir() (*profileDir, error) {
	path, err := os.MkdirTemp("", "pagereel-")
	if err != nil {
		return nil, fmt.Errorf("making the browser's temporary profile: %w", err)
	}
	short, err := shorten(path)
	if err != nil {
		// Only full Chromium needs the link, and it will say so.
		short = path
	}
	dismiss, err := removeWhenOrphaned(path, short)
	if err != nil {
		_, _ = os.Remove(short), os.Remove(path)
		return nil, fmt.Errorf("watching the browser's temporary profile: %w", err)
	}
	return &profileDir{path, short, dismiss}, nil
}

func (p *profileDir) remove() {
	_, _ = os.RemoveAll(p.path), os.RemoveAll(p.shortPath)
	p.dismiss()
}
