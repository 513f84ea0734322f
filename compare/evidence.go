package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/replay"
)

// checkEvidence says what the captures lack, and reports whether anything can be compared.
func (c *comparison) checkEvidence() bool {
	a, b := c.sides[0].Capture.Manifest, c.sides[1].Capture.Manifest
	comparable := true
	for side, s := range c.sides {
		if why := s.Capture.Manifest.NotMeasured; why != "" || len(s.Capture.Visits()) == 0 {
			c.notMeasured(fmt.Sprintf("%s was not measured: %s", sideNames[side], why))
		}
		comparable = comparable && len(s.Capture.Visits()) > 0 && c.checkSide(sideNames[side], s.Capture)
	}
	switch {
	case a.Kind != b.Kind:
		c.notMeasured(fmt.Sprintf("BEFORE is a %s and AFTER is a %s", a.Kind, b.Kind))
	case a.Profile != b.Profile:
		c.notMeasured(fmt.Sprintf("BEFORE is in the profile %s and AFTER in %s", a.Profile.Name, b.Profile.Name))
	default:
		if a.Browser != b.Browser {
			c.incomplete(fmt.Sprintf("BEFORE was recorded by %s and AFTER by %s, so a change may be the browser's", a.Browser, b.Browser))
		}
		return comparable
	}
	return false
}

func (c *comparison) checkSide(name string, capture *replay.Capture) bool {
	held := func(kind replay.Evidence) bool {
		return capture.Status(kind) == replay.Complete || capture.Status(kind) == replay.Truncated
	}
	for _, kind := range []replay.Evidence{replay.Nodes, replay.Boxes, replay.Styles} {
		if !held(kind) {
			c.notMeasured(fmt.Sprintf("%s has no %s", name, kind))
			return false
		}
	}
	for _, part := range []struct {
		kind replay.Evidence
		loss string
	}{
		{replay.Rules, "a change may lack its declaration"},
		{replay.Screenshots, "the pixels of images and canvases may not have been compared"},
		{replay.Actions, "hover, focus and scrolling may not have been compared"},
	} {
		if status := capture.Status(part.kind); status != replay.Complete {
			c.incomplete(fmt.Sprintf("%s has its %s %s, so %s", name, part.kind, status, part.loss))
		}
	}
	var lacking []string
	for part := range scene.Effect + 1 {
		lacking = append(lacking, slices.DeleteFunc(slices.Clone(part.Properties()), capture.HasStyle)...)
	}
	if slices.Sort(lacking); len(lacking) > 0 {
		c.incomplete(fmt.Sprintf("%s was recorded without these styles, so they were not compared: %s", name, strings.Join(slices.Compact(lacking), ", ")))
	}
	return true
}
