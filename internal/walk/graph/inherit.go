package graph

import (
	"net/url"
	"strings"

	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/web/address"
)

// Inherit returns the settings that a diff of the app at target starts from; target is "" for local files.
// A stored graph may narrow a walk, but never runs a command or allows dangerous
// clicks, and allows writes only to the host and port that it was made on.
func (g *Graph) Inherit(target string) walk.Settings {
	settings := g.Config
	// Files are served on another port each time.
	sameApp := sameHost(g.BaseURL, target) || (target == "" && address.OnThisMachine(g.BaseURL))
	settings.AllowWrites = (settings.AllowWrites || settings.AllowDangerous) && sameApp
	settings.Pre, settings.AllowDangerous = "", false
	return settings
}

func sameHost(a, b string) bool {
	first, errA := url.Parse(a)
	second, errB := url.Parse(b)
	return errA == nil && errB == nil && strings.EqualFold(first.Host, second.Host)
}
