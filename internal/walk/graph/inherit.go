package graph

import "github.com/pagereel/pagereel/internal/walk"

// Inherit returns the settings that a diff starts from. A stored file may
// narrow a walk, but never runs a command or allows dangerous clicks.
func (g *Graph) Inherit() walk.Settings {
	settings := g.Config
	settings.Pre, settings.AllowDangerous = "", false
	return settings
}
