// Package expect holds what an app's elements looked like in earlier captures,
// and the check that reports a capture in which they no longer do.
package expect

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/textfile"
	"github.com/pagereel/pagereel/internal/recording/profile"
	"github.com/pagereel/pagereel/replay"
)

// Format is the version of the file.
const Format = 1

// Kind is the name of the check.
const Kind = "expectation-broken"

// File is an expectations file.
type File struct {
	Format       int           `json:"format"`
	MinViews     int           `json:"minViews"`
	MinShare     float64       `json:"minShare"`
	Expectations []Expectation `json:"expectations"`
}

// Expectation is a property that an element nearly always had.
type Expectation struct {
	Route    string `json:"route"`
	Profile  string `json:"profile"`
	Element  string `json:"element"`
	Property string `json:"property"`
	// Held of Views earlier page views had the property.
	Held  int `json:"held"`
	Views int `json:"views"`
	// Releases are the release tags of their runs.
	Releases []string `json:"releases,omitempty"`
}

// Load reads an expectations file.
func Load(path string) (*File, error) {
	var f File
	if err := textfile.JSON(path, &f); err != nil {
		return nil, err
	}
	if f.Format != Format {
		return nil, fmt.Errorf("%s is not an expectations file of format %d; `pagereel learn` writes one", path, Format)
	}
	for i, e := range f.Expectations {
		if !slices.Contains(properties, e.Property) || e.Route == "" || e.Profile == "" || e.Element == "" {
			return nil, fmt.Errorf("%s: expectation %d needs a route, a profile, an element, and one of the properties %s", path, i+1, strings.Join(properties, ", "))
		}
		canonical, err := profile.Parse(e.Profile)
		if err != nil {
			return nil, fmt.Errorf("%s: expectation %d: %w", path, i+1, err)
		}
		f.Expectations[i].Profile = canonical.Name
	}
	return &f, nil
}

// Save writes the file.
func (f *File) Save(path string) error {
	text, err := json.MarshalIndent(f, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(text, '\n'))
}

var hold = analyze.Hold(1000)

// Check returns the check that holds a page to the file.
func (f *File) Check() *analyze.Check {
	type view struct{ route, profile string }
	byView := map[view]map[[2]string]Expectation{}
	for _, e := range f.Expectations {
		v := view{e.Route, e.Profile}
		if byView[v] == nil {
			byView[v] = map[[2]string]Expectation{}
		}
		byView[v][[2]string{e.Element, e.Property}] = e
	}
	return &analyze.Check{
		Name: Kind, Summary: "An element is no longer as it was in earlier page views",
		Needs: needs, AbstainsWhen: misleading, Settings: []analyze.Setting{hold},
		Run: func(p *analyze.Pass) {
			if p.Snapshots = atRest(p); len(p.Snapshots) == 0 {
				return
			}
			expected := byView[view{routeOf(p.Snapshots[len(p.Snapshots)-1]), p.Capture.Manifest.Profile.Name}]
			if expected == nil {
				p.Abstain(replay.Node{}, "nothing-learned")
				return
			}
			p.Watch(p.Value(hold), func(s *replay.Snapshot) []analyze.Fault { return f.breaches(p, s, expected) })
		},
	}
}

func (f *File) breaches(p *analyze.Pass, s *replay.Snapshot, expected map[[2]string]Expectation) (faults []analyze.Fault) {
	for _, element := range keyed(s) {
		for _, property := range properties {
			e, learned := expected[[2]string{element.key, property}]
			if !learned {
				continue
			}
			broken, decided := read(p, element.Node, property)
			if !decided {
				p.Abstain(element.Node, "not-measured")
				continue
			}
			if p.Judged(element.Node); broken != "" {
				faults = append(faults, f.describe(element.Node, e, broken))
				break
			}
		}
	}
	return faults
}

func (f *File) describe(n replay.Node, e Expectation, broken string) analyze.Fault {
	severity, under := analyze.Medium, ""
	if analyze.Interactive(n) && e.Property != readable || n.Tag() == "main" {
		severity = analyze.High
	}
	if len(e.Releases) > 0 {
		under = " under " + strings.Join(e.Releases, ", ")
	}
	return analyze.Fault{
		Node: n, Key: e.Element + " " + e.Property, Severity: severity, Basis: "baseline",
		Message:    fmt.Sprintf("%s on %s was %s in %d of %d earlier page views%s; now %s.", e.Element, e.Route, e.Property, e.Held, e.Views, under, broken),
		Measured:   map[string]any{"reason": e.Property, "held": e.Held, "views": e.Views, "releases": strings.Join(e.Releases, ", ")},
		Threshold:  &analyze.Threshold{Value: f.MinShare, Unit: "of earlier views", Source: "the expectations file"},
		Suggestion: analyze.Suggestion{Note: "If the change is meant, learn again from runs that have it, or take the entry out of the expectations file."},
	}
}
