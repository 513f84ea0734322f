// Package textplaceholder finds filler copy and stand-in images.
package textplaceholder

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/replay"
)

var hold = analyze.Hold(2000)

// Check reports placeholders.
var Check = &analyze.Check{
	Name:    "text-placeholder",
	Summary: "Lorem ipsum, or an image from a placeholder service",
	Doc: `Searches all visible text for "lorem ipsum" and "dolor sit amet", and visible images for the hosts of placeholder services,
whether or not the image loaded. There is one finding for the text and one for each host. Severity is medium.

Left alone: code, formulas, drawings, editors and form fields. A page that shows type samples on purpose can be ignored.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets},
	AbstainsWhen: analyze.Translated,
	Settings:     []analyze.Setting{hold},
	Run:          run,
}

var (
	filler   = regexp.MustCompile(`(?i)\b(?:lorem[\s\p{Zs}]+ipsum|dolor[\s\p{Zs}]+sit[\s\p{Zs}]+amet)\b`)
	services = []string{"placehold.co", "placehold.it", "placeholder.com", "dummyimage.com", "picsum.photos", "placekitten.com"}
)

func run(p *analyze.Pass) {
	scanner := prose.Scanner{Pass: p, Find: find}
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, m := range scanner.Matches(s) {
			faults = append(faults, analyze.Fault{
				Node: m.Element(), Key: m.Pattern, PerPage: true, Severity: analyze.Medium,
				Message:    "The page shows lorem ipsum filler text",
				Measured:   map[string]any{"pattern": m.Pattern, "excerpt": m.Excerpt()},
				Suggestion: analyze.Suggestion{Note: "Replace the filler with the real copy."},
			})
		}
		for _, image := range s.Images() {
			if service := serviceOf(image.URL); service != "" && p.Visible(s.Node(image.Node)) {
				faults = append(faults, analyze.Fault{
					Node: s.Node(image.Node), URL: image.URL, Key: service, PerPage: true, Severity: analyze.Medium,
					Message:    "The page shows a stand-in image from " + service,
					Measured:   map[string]any{"pattern": service, "src": image.URL},
					Suggestion: analyze.Suggestion{Note: "Replace the stand-in with the real image."},
				})
			}
		}
		return faults
	})
}

func find(run prose.Run) []prose.Match {
	holds := func(part string) bool { return strings.Contains(run.Text, part) }
	if holds("psum") || holds("amet") || holds("Amet") || holds("PSUM") || holds("AMET") {
		if at := filler.FindStringIndex(run.Text); at != nil {
			return []prose.Match{{Pattern: "lorem", Start: at[0], End: at[1], Run: run}}
		}
	}
	return nil
}

func serviceOf(address string) string {
	for _, service := range services {
		if !strings.Contains(address, service) {
			continue
		}
		if u, err := url.Parse(address); err == nil && strings.HasSuffix("."+u.Hostname(), "."+service) {
			return service
		}
	}
	return ""
}
