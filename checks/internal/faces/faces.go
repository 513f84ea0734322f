// Package faces finds the text whose web font did not load.
package faces

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// Use is a text node or pseudo-element whose first font family has no loaded face for it.
type Use struct {
	Text replay.Node
	Face replay.Font
	Source
}

// Source is where a face was to come from.
type Source struct {
	Rule    *replay.Rule
	URL     string
	Request *replay.Resource
	// Excuse is a reason to abstain, if the failure is not the page's fault.
	Excuse string
}

// Element returns the element that draws the text.
func (u Use) Element() replay.Node { return u.Text.Parent().Closest(prose.HasBox) }

// Unloaded returns the uses, seen by a visitor, of faces that failed or are still loading.
func Unloaded(p *analyze.Pass, s *replay.Snapshot) (uses []Use) {
	fonts := s.Fonts()
	if !slices.ContainsFunc(fonts, unloaded) {
		return nil
	}
	byStyle, sources := map[int32]int{}, map[int]Source{}
	for n := range s.Document().Descendants() {
		if n.IsElement() || n.Box() == nil || strings.TrimSpace(textOf(n)) == "" {
			continue
		}
		face, known := byStyle[n.StyleID()]
		if !known {
			face = faceFor(n, fonts)
			byStyle[n.StyleID()] = face
		}
		if face < 0 || !p.Seen(n) || p.Ignored(n) {
			continue
		}
		if _, known := sources[face]; !known {
			sources[face] = sourceOf(p, s, fonts[face])
		}
		uses = append(uses, Use{n, fonts[face], sources[face]})
	}
	return uses
}

func textOf(n replay.Node) string {
	if n.IsText() || n.IsPseudo() {
		return n.Text()
	}
	return ""
}

func unloaded(face replay.Font) bool { return face.Status == "error" || face.Status == "loading" }

// faceFor returns the index of the unloaded face that n would be drawn in, or -1.
// A face is only fetched when some text needs it, so the nearest fetched one is n's.
func faceFor(n replay.Node, fonts []replay.Font) int {
	family, best, bestDistance := css.FirstFamily(n.Style("font-family")), -1, 0.0
	for i, face := range fonts {
		if face.Status == "unloaded" || !strings.EqualFold(face.Family, family) {
			continue
		}
		if d := distance(n, face); best < 0 || d < bestDistance || (d == bestDistance && face.Status == "loaded") {
			best, bestDistance = i, d
		}
	}
	if best < 0 || !unloaded(fonts[best]) {
		return -1
	}
	return best
}

func distance(n replay.Node, face replay.Font) (d float64) {
	const otherSlant = 1000
	weight, span := css.Px(n.Style("font-weight")), css.Numbers(strings.NewReplacer("normal", "400", "bold", "700").Replace(face.Weight))
	if len(span) > 0 {
		d = max(0, slices.Min(span)-weight, weight-slices.Max(span))
	}
	if (face.Style == "normal") != (n.Style("font-style") == "normal") {
		d += otherSlant
	}
	return d
}

func sourceOf(p *analyze.Pass, s *replay.Snapshot, face replay.Font) (source Source) {
	cascade := p.Cascade(s)
	for i := range cascade.Rules {
		rule := &cascade.Rules[i]
		if rule.Type != "font-face" {
			continue
		}
		descriptors := map[string]string{}
		for _, d := range css.Declarations(rule.Declarations) {
			descriptors[d.Property] = d.Value
		}
		if !strings.EqualFold(css.FirstFamily(descriptors["font-family"]), face.Family) {
			continue
		}
		if len(css.URLs(descriptors["src"])) == 0 && source.Rule == nil {
			source.Excuse = "local-font"
		}
		for _, reference := range css.URLs(descriptors["src"]) {
			address := fetched.Resolve(cascade.Sheets[rule.Sheet].URL, reference)
			request := p.Response(address)
			if fetched.ByTool(request) {
				return Source{Excuse: fetched.ToolBlocked}
			}
			if source.Rule == nil || (fetched.Failure(source.Request) == "" && request != nil) {
				source = Source{Rule: rule, URL: address, Request: request}
			}
		}
	}
	switch r := source.Request; {
	case r != nil && r.Status == replay.None && r.BlockedReason == "" && r.Failure != "" && !analyze.SameSite(source.URL, s.URL):
		source.Excuse = fetched.ThirdParty
	case source.Rule == nil && source.Excuse == "" && slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool { return r.Type == "font" && r.Tool != "" }):
		// A face made by a script has no rule to tell its address.
		source.Excuse = fetched.ToolBlocked
	}
	return source
}

// Cause says why the face did not load.
func (u Use) Cause() string {
	if u.Face.Status == "loading" {
		return "no answer"
	}
	if failure := fetched.Failure(u.Request); failure != "" {
		return failure
	}
	return "not a usable font"
}

var (
	iconFamily = regexp.MustCompile(`(?i)icon|symbol|awesome|glyph|icomoon|fontello|feather`)
	iconClass  = regexp.MustCompile(`(?i)(?:^|[\s_-])(?:icons?|glyph|glyphicon|fa[srlb]?|bi|mdi|symbols?)(?:$|[\s_-])`)
	iconName   = regexp.MustCompile(`^[a-z0-9_]+$`)
)

// Glyph returns the private-use character that the text holds, if any.
func (u Use) Glyph() (rune, bool) {
	for _, r := range u.Text.Text() {
		if prose.IsIcon(r) {
			return r, true
		}
	}
	return 0, false
}

// Ligature reports whether the text is the name of an icon, in an icon font or an icon's element.
func (u Use) Ligature() bool {
	return iconName.MatchString(strings.TrimSpace(u.Text.Text())) &&
		(iconFamily.MatchString(u.Face.Family) || iconClass.MatchString(u.Element().Attr("class")) || (strings.Contains(u.Text.Text(), "_") && u.Element().Tag() == "i"))
}
