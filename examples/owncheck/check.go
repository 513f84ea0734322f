package main

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

var maxScale = analyze.Setting{Name: "scale", Default: 2, Unit: "times", Doc: "An image drawn larger than this is reported."}

var imageBlurry = &analyze.Check{
	Name:     "image-blurry",
	Summary:  "An image is drawn far larger than its file",
	Needs:    []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets},
	Settings: []analyze.Setting{maxScale},
	Run: func(p *analyze.Pass) {
		p.Watch(1000, func(s *replay.Snapshot) (faults []analyze.Fault) {
			for _, image := range s.Images() {
				n := s.Node(image.Node)
				if !p.Visible(n) {
					continue
				}
				if image.NaturalWidth == 0 {
					p.Abstain(n, "size-unknown")
					continue
				}
				p.Judged(n)
				if scale := n.Rect().Width / float64(image.NaturalWidth); scale > p.Value(maxScale) {
					faults = append(faults, analyze.Fault{
						Node: n, Severity: analyze.Low, Threshold: p.Threshold(maxScale),
						Message:  fmt.Sprintf("The image is drawn at %.1f times its size", scale),
						Measured: map[string]any{"scale": scale},
					})
				}
			}
			return faults
		})
	},
}
