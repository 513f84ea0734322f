package scene

import (
	"strings"

	"github.com/pagereel/pagereel/replay"
)

// Motion is what running animations do to an item, and so what a snapshot of it holds by chance.
type Motion uint8

// Moves and Fades hold for the subtree too.
const (
	Moves Motion = 1 << iota
	Fades
	Repaints
	// Pushes marks motion that takes part in layout.
	Pushes
)

type motionKey struct {
	node   int32
	pseudo string
}

func motionKeyOf(n replay.Node) motionKey {
	if n.IsPseudo() {
		return motionKey{n.Parent().ID(), n.Tag()}
	}
	return motionKey{node: n.ID()}
}

func motionsOf(s *replay.Snapshot) map[motionKey]Motion {
	motions := map[motionKey]Motion{}
	for _, animation := range s.Animations() {
		for _, property := range animation.Properties {
			motions[motionKey{animation.Node, animation.Pseudo}] |= motionBy(property)
		}
		// An animation of custom properties lists none, and may do anything.
		if len(animation.Properties) == 0 {
			motions[motionKey{animation.Node, animation.Pseudo}] |= Moves | Fades | Repaints
		}
	}
	return motions
}

func motionBy(property string) Motion {
	switch property {
	case "transform", "translate", "rotate", "scale", "transform-origin", "offset-distance":
		return Moves | Repaints
	case "opacity", "visibility", "color", "filter", "fill", "stroke", "text-shadow", "clip-path", "content":
		return Fades | Repaints
	}
	for _, paint := range []string{"background", "color", "shadow", "radius", "stroke", "outline", "mask", "opacity"} {
		if strings.Contains(property, paint) {
			return Repaints
		}
	}
	return Moves | Fades | Repaints | Pushes
}
