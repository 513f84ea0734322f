// Package viewportmetamissing finds pages that a phone lays out at desktop width.
package viewportmetamissing

import (
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

var (
	widthRatio = analyze.Setting{Name: "width-ratio", Default: 1.5, Unit: "times the screen", Doc: "A layout at least this wide is reported."}
	phoneWidth = analyze.Setting{Name: "phone-width", Default: 500, Unit: "px", Doc: "A touch screen up to this wide is a phone."}
)

// Check reports a missing viewport meta tag.
var Check = &analyze.Check{
	Name:    "viewport-meta-missing",
	Summary: "A phone shows the desktop layout, shrunk",
	Doc: "On a phone profile, reports a page that has no viewport meta tag with `width=device-width` and is laid out much wider than\n" +
		`the screen. Severity is high.

Left alone: other profiles, a tag that fits the screen by other means, and tags that only disable zooming.`,
	Needs:        []replay.Evidence{replay.Snapshots, replay.Nodes},
	AbstainsWhen: analyze.Component,
	Settings:     []analyze.Setting{widthRatio, phoneWidth},
	Run:          run,
}

func run(p *analyze.Pass) {
	p.Watch(0, func(s *replay.Snapshot) []analyze.Fault {
		screen, layout := float64(s.ScreenWidth), float64(s.ClientWidth)
		if touch := p.Capture.Manifest.Profile.Mobile || s.MatchesMedia("(pointer: coarse)"); !touch || screen > p.Value(phoneWidth) {
			return nil
		}
		p.Judged(replay.Node{})
		if layout < p.Value(widthRatio)*screen {
			return nil
		}
		content := viewportContent(s)
		if strings.Contains(strings.ToLower(strings.ReplaceAll(content, " ", "")), "width=device-width") {
			return nil
		}
		return []analyze.Fault{{
			Severity: analyze.High, Threshold: p.Threshold(widthRatio),
			Message:    fmt.Sprintf("The page is laid out %.0f px wide on a %.0f px screen", layout, screen),
			Measured:   map[string]any{"meta": content, "clientWidth": layout, "screenWidth": screen},
			Suggestion: analyze.Suggestion{Note: `Put <meta name="viewport" content="width=device-width, initial-scale=1"> in the head.`},
		}}
	})
}

// viewportContent returns the content of the last viewport tag, which is the one that counts.
func viewportContent(s *replay.Snapshot) string {
	content := "absent"
	for n := range s.HTML().Child("head").Children() {
		if n.Tag() == "meta" && strings.EqualFold(n.Attr("name"), "viewport") {
			content = n.Attr("content")
		}
	}
	return content
}
