package walk

import (
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Fingerprint identifies a screen at three levels of detail.
type Fingerprint struct {
	Route string `json:"route"`
	// Identity covers the route and the headings, and decides which state a screen is.
	Identity string `json:"identity"`
	// Structure adds the controls.
	Structure string `json:"structure"`
	// Content covers the words, less digits and what the walker typed.
	Content   string   `json:"content,omitempty"`
	Landmarks []string `json:"landmarks"`
}

// StateID names the state that a screen belongs to.
func (f Fingerprint) StateID() string { return f.Route + "#" + f.Identity }

// StateID names the state that a view belongs to.
func (r *Recording) StateID(view int32) string {
	return remembered(&r.stateIDs, view, func() string {
		route := Route(r.Views[view].URL)
		return route + "#" + identity(route, r.Views[view].Headings)
	})
}

// remembered computes a fact about a view once. Views never change, and the walk compares them all the time.
func remembered(known *map[int32]string, view int32, compute func() string) string {
	if *known == nil {
		*known = map[int32]string{}
	}
	if _, ok := (*known)[view]; !ok {
		(*known)[view] = compute()
	}
	return (*known)[view]
}

// Fingerprint identifies a view.
func (r *Recording) Fingerprint(view int32) Fingerprint {
	v := &r.Views[view]
	route := Route(v.URL)
	return Fingerprint{
		Route: route, Identity: identity(route, v.Headings), Structure: r.Structure(view),
		Content: digest(fold(typedValue.ReplaceAllString(v.Text, ""))), Landmarks: append([]string{}, v.Headings...),
	}
}

// Structure digests a view's state and controls.
func (r *Recording) Structure(view int32) string {
	return remembered(&r.structures, view, func() string {
		parts := []string{r.StateID(view)}
		for _, control := range r.ControlsOf(view) {
			parts = append(parts, control.Kind())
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

// Normalize folds the ways in which a heading or a name varies without anyone editing it.
func Normalize(text string) string {
	const limit = 80
	runes := []rune(fold(text))
	return string(runes[:min(len(runes), limit)])
}

func fold(text string) string {
	return strings.Join(strings.Fields(digits.ReplaceAllString(strings.ToLower(text), "#")), " ")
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
	segments := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	for i, segment := range segments {
		if idSegment.MatchString(segment) {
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
	_, placeholder := splitBareHash(c.Href)
	return !placeholder && SameAddress(c.Href, address)
}

// splitBareHash removes a fragment that names nothing, as placeholder links have.
func splitBareHash(address string) (rest string, bare bool) {
	rest, fragment, found := strings.Cut(address, "#")
	if found && (fragment == "" || fragment == "!" || fragment == "0") {
		return rest, true
	}
	return address, false
}

// Kind is what controls that differ only in their numbers have in common.
func (c *Control) Kind() string { return c.Role + "|" + Normalize(c.Name) }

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
