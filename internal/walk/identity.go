package walk

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/recording/scrub"
)

// Fingerprint identifies a screen at three levels of detail.
type Fingerprint struct {
	Route string `json:"route"`
	// Identity covers the route and the headings as written, less digits.
	Identity string `json:"identity"`
	// Structure adds the controls.
	Structure string `json:"structure"`
	// Content covers the words, less digits and what the walker typed.
	Content string `json:"content,omitempty"`
	// Wording is Content less times and counts.
	Wording   string   `json:"wording,omitempty"`
	Landmarks []string `json:"landmarks"`
}

// Name is what a graph calls the state that was first seen as this view. It is clickgraph's id.
func (r *Recording) Name(view int32) string {
	route := Route(r.Views[view].URL)
	return route + "#" + identity(route, r.Views[view].Headings)
}

// StateID is equal for the views of one state: a route, and headings of the same gist.
func (r *Recording) StateID(view int32) string {
	return remembered(&r.stateIDs, view, func() string {
		return Route(r.Views[view].URL) + "#" + digest(append(Gists(r.Views[view].Headings), r.chosenTimes(view)...)...)
	})
}

// chosenTimes returns the headings that are only a time and repeat a tab's name, as "Today" does in a planner.
func (r *Recording) chosenTimes(view int32) []string {
	return filter(r.Views[view].Headings, func(heading string) bool {
		return !digits.MatchString(heading) && Gist(heading) == "" && slices.ContainsFunc(r.ControlsOf(view), func(c *Control) bool {
			return strings.EqualFold(c.Name, heading) && (c.Role != "link" || c.Is(TraitLandmark))
		})
	})
}

// Gists returns the distinct gists of some headings, sorted. One that is only a time or a number has none.
func Gists(headings []string) []string {
	var gists []string
	for _, heading := range headings {
		if gist := Gist(heading); gist != "" {
			gists = append(gists, gist)
		}
	}
	slices.Sort(gists)
	return slices.Compact(gists)
}

// Lost returns those of some headings that others lack, even with a word more or less.
func Lost(headings, others []string) []string {
	have := Gists(others)
	return filter(headings, func(heading string) bool {
		gist := Gist(heading)
		return gist != "" && !slices.ContainsFunc(have, func(other string) bool { return NearlySame(gist, other) })
	})
}

// HeadingsResemble reports whether a screen has all the expected headings, give or take a word, and few others.
func HeadingsResemble(got, expected []string) bool {
	// A list may have grown by one heading in four.
	const perExtra = 4
	return len(Lost(expected, got)) == 0 && len(Lost(got, expected))*perExtra <= len(expected)
}

// Resembles reports whether a view can stand for an expected one: it is of the same state, or
// has nearly the same headings and controls, with the same tab chosen and no other dialog.
func (r *Recording) Resembles(view, expected int32) bool {
	if r.StateID(view) == r.StateID(expected) {
		return true
	}
	got, want := &r.Views[view], &r.Views[expected]
	if Route(got.URL) != Route(want.URL) || !HeadingsResemble(got.Headings, want.Headings) ||
		!slices.Equal(r.chosenTimes(view), r.chosenTimes(expected)) {
		return false
	}
	shared := func(counts func(*Control) bool) float64 {
		return overlap(r.kinds(view, counts), r.kinds(expected, counts))
	}
	const nearlyAll = 0.75
	return shared(func(c *Control) bool { return c.Is(TraitActive) }) == 1 &&
		shared(func(c *Control) bool { return c.Dialog != "" }) == 1 &&
		shared(func(c *Control) bool { return !c.Is(TraitLandmark) }) >= nearlyAll
}

// kinds returns the distinct kinds among some of a view's controls.
func (r *Recording) kinds(view int32, counts func(*Control) bool) []string {
	var kinds []string
	for _, control := range filter(r.ControlsOf(view), counts) {
		kinds = append(kinds, control.Kind())
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// overlap is the share of the larger of two sets that the other has too.
func overlap(a, b []string) float64 {
	if len(a)+len(b) == 0 {
		return 1
	}
	common := filter(a, func(member string) bool { return slices.Contains(b, member) })
	return float64(len(common)) / float64(max(len(a), len(b)))
}

// remembered computes a fact about a view once. Views never change, and the walk compares them all the time.
func remembered(known *map[int32]string, id int32, compute func() string) string {
	if *known == nil {
		*known = map[int32]string{}
	}
	if _, ok := (*known)[id]; !ok {
		(*known)[id] = compute()
	}
	return (*known)[id]
}

// Fingerprint identifies a view.
func (r *Recording) Fingerprint(view int32) Fingerprint {
	v := &r.Views[view]
	route, text := Route(v.URL), typedValue.ReplaceAllString(v.Text, "")
	return Fingerprint{
		Route: route, Identity: identity(route, v.Headings), Structure: r.Structure(view),
		Content: digest(fold(text)), Wording: digest(lastingWords(strings.ToLower(text))...), Landmarks: append([]string{}, v.Headings...),
	}
}

// Structure digests a view's state and controls.
func (r *Recording) Structure(view int32) string {
	return remembered(&r.structures, view, func() string {
		parts := []string{r.StateID(view)}
		for _, control := range r.ControlsOf(view) {
			parts = append(parts, r.kindOf(control))
		}
		slices.Sort(parts[1:])
		return digest(parts...)
	})
}

func identity(route string, headings []string) string {
	parts := []string{route}
	for _, heading := range headings {
		parts = append(parts, Normalize(heading))
	}
	slices.Sort(parts[1:])
	return digest(parts...)
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "|")))
	return hex.EncodeToString(sum[:6])
}

var (
	digits     = regexp.MustCompile(`[0-9]+`)
	typedValue = regexp.MustCompile(`\S*` + Token + `\S*|` + testPhone)
	idSegment  = regexp.MustCompile(`(?i)^([0-9]+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,}|:\w+|\{\w+\}|\[\w+\])$`)
)

// Normalize folds a text's case, spacing and digits.
func Normalize(text string) string {
	const limit = 80
	runes := []rune(fold(text))
	return string(runes[:min(len(runes), limit)])
}

func fold(text string) string {
	return words.Collapse(digits.ReplaceAllString(strings.ToLower(text), "#"))
}

// Route reduces an address to its path and hash route, with identifiers as :id.
func Route(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	route := generalPath(u.Path)
	if hash, _, _ := strings.Cut(strings.TrimPrefix(u.Fragment, "!"), "?"); strings.HasPrefix(hash, "/") && hash != "/" {
		route += "#" + generalPath(hash)
	}
	return route
}

var indexPage = regexp.MustCompile(`/index\.\w+(#|$)`)

// Page is a route in which a folder and its index file are the same.
func Page(route string) string { return generalPath(indexPage.ReplaceAllString(route, "$1")) }

func generalPath(path string) string {
	// A token is an identifier too, whether or not it has been scrubbed yet.
	segments := strings.FieldsFunc(scrub.New().Text(path), func(r rune) bool { return r == '/' })
	for i, segment := range segments {
		if idSegment.MatchString(segment) || scrub.HasPlaceholder(segment) {
			segments[i] = ":id"
		}
	}
	return "/" + strings.Join(segments, "/")
}

// Origin returns the scheme, host and port of an address.
func Origin(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// SameAddress reports whether two addresses differ at most in a fragment that names nothing.
func SameAddress(a, b string) bool {
	a, _ = splitBareHash(a)
	b, _ = splitBareHash(b)
	return strings.TrimSuffix(a, "#/") == strings.TrimSuffix(b, "#/")
}

// leadsTo reports whether a control names an address as its destination. A placeholder names none.
func (c *Control) leadsTo(address string) bool {
	return !c.isPlaceholder() && SameAddress(c.Href, address)
}

// isPlaceholder reports whether a control is a link to a bare #.
func (c *Control) isPlaceholder() bool {
	_, bare := splitBareHash(c.Href)
	return bare
}

// splitBareHash removes a fragment that names nothing, as placeholder links have.
func splitBareHash(address string) (rest string, bare bool) {
	rest, fragment, found := strings.Cut(address, "#")
	if found && (fragment == "" || fragment == "!" || fragment == "0") {
		return rest, true
	}
	return address, false
}

// Kind is what controls that differ only in their times and numbers have in common.
func (c *Control) Kind() string { return c.Role + "|" + Gist(c.Name) }

// kindOf is Kind for a stored control, which many views share.
func (r *Recording) kindOf(c *Control) string { return remembered(&r.controlKinds, c.ID, c.Kind) }

// Renamed returns the control as a later view names it, if only a time or a count in its name has changed, or else the control itself.
func (r *Recording) Renamed(control *Control, view int32) *Control {
	for _, c := range r.ControlsOf(view) {
		if c.Path == control.Path && c.Href == control.Href && c.Kind() == control.Kind() && c.Name != control.Name {
			return c
		}
	}
	return control
}

// Destination returns the address that a control names, less an origin, or "" for a placeholder or a script.
func (c *Control) Destination(origin string) string {
	if c.isPlaceholder() || !strings.HasPrefix(c.Href, "http") {
		return ""
	}
	if Origin(c.Href) == origin {
		return strings.TrimPrefix(c.Href, origin)
	}
	return c.Href
}

// Effect identifies what a step did to its page, by which a reworded control is known again.
type Effect struct {
	// Where digests the elements that changed, and Words the gist of what they came to say.
	Where string `json:"where,omitempty"`
	Words string `json:"words,omitempty"`
}

// Effect digests the page's answer to a step.
func (r *Recording) Effect(step *Step) Effect {
	var places, words []string
	for _, change := range r.responses(step, r.noiseAround(step)) {
		places = append(places, cmp.Or(change.Within, change.Path))
		if change.Facet == FacetText || change.Facet == FacetShown {
			words = append(words, change.After)
		}
	}
	slices.Sort(places)
	digestOfAny := func(parts []string) string {
		if len(parts) == 0 {
			return ""
		}
		return digest(parts...)
	}
	return Effect{Where: digestOfAny(slices.Compact(places)), Words: digestOfAny(Gists(words))}
}

// Label names a control in reports.
func (c *Control) Label() string {
	label := c.Role + " " + quote(c.Name)
	switch {
	case c.Context != "":
		label += " in " + quote(c.Context)
	case c.Name == "":
		label += " at " + c.Selector
	}
	return label
}

func quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, "'") + `"` }
