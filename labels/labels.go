// Package labels reads and writes verdicts on findings: this one is real, that
// one is false. A finding without a label is never taken to be either.
package labels

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/web/css"
)

// Verdict says whether a finding is a true fault.
type Verdict string

// The two verdicts.
const (
	Real  Verdict = "real"
	False Verdict = "false"
)

// Label is one verdict on a finding.
type Label struct {
	// Page is the key that PageKey gives.
	Page string `json:"page"`
	// Kind is a check's name or, for a walk, no-effect or error.
	Kind string `json:"kind"`
	// Selector is the finding's selector or, for a walk, the control's label.
	Selector string `json:"selector"`
	// Profile limits the label to one profile. "" means all.
	Profile string  `json:"profile,omitempty"`
	Verdict Verdict `json:"verdict"`
	// By says who judged: a person, or a model.
	By   string `json:"by,omitempty"`
	Note string `json:"note,omitempty"`

	// Origin is where the label was read, such as labels.csv:12.
	Origin string `json:"-"`
}

// Key identifies a finding, as far as labels are concerned.
type Key struct {
	Page, Kind, Selector, Profile string
}

// Key returns what the label is about.
func (l Label) Key() Key { return Key{l.Page, l.Kind, css.WithoutRepeats(l.Selector), l.Profile} }

// parseVerdict reads a verdict in any letter case. It accepts the words that
// spreadsheets turn "false" into, since they take it for a boolean.
func parseVerdict(word string) (Verdict, error) {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "real", "true", "yes", "y", "1":
		return Real, nil
	case "false", "no", "n", "0", "falsch", "faux", "falso", "onwaar":
		return False, nil
	}
	return "", fmt.Errorf("verdict %q must be real or false", word)
}

// tidy returns the label in the form that keys are compared in.
func (l Label) tidy() (Label, error) {
	l.Kind = strings.ToLower(strings.TrimSpace(l.Kind))
	l.Profile = strings.ToLower(strings.TrimSpace(l.Profile))
	l.Selector, l.By, l.Note = strings.TrimSpace(l.Selector), strings.TrimSpace(l.By), strings.TrimSpace(l.Note)
	var err error
	switch l.Page = strings.TrimSpace(l.Page); {
	case l.Page == "":
		err = errors.New("the label has no page")
	case l.Kind == "":
		err = errors.New("the label has no kind")
	default:
		l.Page = ParsePage(l.Page)
		l.Verdict, err = parseVerdict(string(l.Verdict))
	}
	if err != nil && l.Origin != "" {
		err = fmt.Errorf("%s: %w", l.Origin, err)
	}
	return l, err
}

// Set finds the label of a finding. A nil Set is empty.
type Set struct {
	byKey map[Key]Label
}

// NewSet indexes labels. Of two that agree the later is kept; two that disagree are an error.
func NewSet(labels []Label) (*Set, error) {
	set := &Set{byKey: make(map[Key]Label, len(labels))}
	for _, label := range labels {
		label, err := label.tidy()
		if err != nil {
			return nil, err
		}
		if other, ok := set.byKey[label.Key()]; ok && other.Verdict != label.Verdict {
			return nil, fmt.Errorf("%s calls %s on %q of %s %s, but %s calls it %s; remove one of them",
				cmp.Or(label.Origin, "a label"), label.Kind, label.Selector, label.Page, label.Verdict, cmp.Or(other.Origin, "another"), other.Verdict)
		}
		set.byKey[label.Key()] = label
	}
	return set, nil
}

// All returns the labels ordered by page, kind, selector and profile.
func (s *Set) All() []Label {
	if s == nil {
		return nil
	}
	all := make([]Label, 0, len(s.byKey))
	for _, label := range s.byKey {
		all = append(all, label)
	}
	slices.SortFunc(all, func(a, b Label) int {
		return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Selector, b.Selector), cmp.Compare(a.Profile, b.Profile))
	})
	return all
}

// Match returns the finding's label. One for its profile wins over one for all profiles.
func (s *Set) Match(finding Key) (Label, bool) {
	if s == nil {
		return Label{}, false
	}
	finding.Selector = css.WithoutRepeats(finding.Selector)
	label, ok := s.byKey[finding]
	if !ok {
		finding.Profile = ""
		label, ok = s.byKey[finding]
	}
	return label, ok
}
