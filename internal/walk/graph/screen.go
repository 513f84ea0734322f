package graph

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/web/screen"
)

// Screen sums up what a view says, so that a diff can tell a page that was lost from one that was reworded.
// Its own part is what a neighbouring view lacks, which leaves out the site's header, navigation and footer.
type Screen struct {
	Words int `json:"words"`
	// OwnWords leaves out the headings, which OwnHeadings counts.
	OwnWords    int `json:"ownWords"`
	OwnHeadings int `json:"ownHeadings"`
	// Failure is the error message that its own part consists of, if it does.
	Failure string `json:"failure,omitempty"`
	// MentionsFailure is true when such a message is showing, its own or not.
	MentionsFailure bool `json:"mentionsFailure,omitempty"`
}

// screenOf reads the state that an idle step opened.
func (b *builder) screenOf(idle *walk.Step) *Screen {
	view := idle.Before
	if later := &b.rec.Views[idle.After]; later.URL == b.rec.Views[view].URL && len(later.Text) > len(b.rec.Views[view].Text) {
		// Its content came late.
		view = idle.After
	}
	return b.readScreen(view, b.neighbourOf(idle))
}

// neighbourOf returns the view from which a state was entered; for the entry page, one of another route, or walk.None.
func (b *builder) neighbourOf(idle *walk.Step) int32 {
	if len(idle.Via) > 0 {
		return b.rec.Steps[idle.Via[len(idle.Via)-1]].Before
	}
	page := func(view int32) string { return walk.Page(walk.Route(b.rec.Views[view].URL)) }
	for i := range b.rec.Steps {
		if step := &b.rec.Steps[i]; step.Kind == walk.StepIdle && page(step.Before) != page(idle.Before) {
			return step.Before
		}
	}
	return walk.None
}

// screenAfter reads a page that a step changed in place.
func (b *builder) screenAfter(step *walk.Step) *Screen {
	s := b.readScreen(step.After, step.Before)
	// An earlier step may have left the same message on the page.
	s.MentionsFailure = s.MentionsFailure || b.readScreen(step.After, b.rec.Steps[step.Place].Before).MentionsFailure
	return s
}

func (b *builder) readScreen(view, neighbour int32) *Screen {
	// An error screen says so at once, and says little else.
	const leadingHeadings, mostWords, quotedWords = 2, 80, 20
	v := &b.rec.Views[view]
	own, headings := b.bodyOf(view), v.Headings
	if neighbour != walk.None {
		own = differingPart(own, b.bodyOf(neighbour))
		headings = slices.DeleteFunc(slices.Clone(headings), func(h string) bool { return slices.Contains(b.rec.Views[neighbour].Headings, h) })
	}
	s := &Screen{Words: len(strings.Fields(v.Text)), OwnWords: len(own), OwnHeadings: len(headings)}
	opening := strings.Join(own[:min(len(own), quotedWords)], " ")
	s.MentionsFailure = screen.SaysFailure(opening) || slices.ContainsFunc(v.Headings, screen.SaysFailure)
	leads := slices.Concat(headings[:min(len(headings), leadingHeadings)], []string{opening})
	if i := slices.IndexFunc(leads, screen.SaysFailure); i >= 0 && s.OwnWords <= mostWords {
		s.Failure = leads[i]
	}
	return s
}

// bodyOf returns a view's words, less its headings and its navigation.
func (b *builder) bodyOf(view int32) []string {
	v := &b.rec.Views[view]
	text := " " + v.Text + " "
	remove := func(phrase string) { text = strings.Replace(text, " "+phrase+" ", " ", 1) }
	for _, heading := range v.Headings {
		remove(heading)
	}
	for _, control := range b.rec.ControlsOf(view) {
		if control.Is(walk.TraitLandmark) {
			remove(control.Name)
		}
	}
	return strings.Fields(text)
}

// differingPart returns words less the beginning and the end that others have too.
func differingPart(words, others []string) []string {
	same := func(a, b string) bool { return a == b || walk.Normalize(a) == walk.Normalize(b) }
	for len(words) > 0 && len(others) > 0 && same(words[0], others[0]) {
		words, others = words[1:], others[1:]
	}
	for len(words) > 0 && len(others) > 0 && same(words[len(words)-1], others[len(others)-1]) {
		words, others = words[:len(words)-1], others[:len(others)-1]
	}
	return words
}

func (s *Screen) bare() bool { return s.OwnWords == 0 && s.OwnHeadings == 0 }

// newFailure returns the error message that a screen shows where an earlier one had none, or "".
func newFailure(was, now *Screen) string {
	if was == nil || now == nil || was.MentionsFailure {
		return ""
	}
	return now.Failure
}

// becameError returns the error message that has taken a state's place, or "".
func becameError(before, after *Node) string {
	was, headings := before.Screen, before.Fingerprint.Landmarks
	if was == nil && len(walk.Lost(headings, after.Fingerprint.Landmarks)) > 0 {
		// Its headings are all that is known of it.
		was = &Screen{MentionsFailure: slices.ContainsFunc(headings, screen.SaysFailure)}
	}
	return newFailure(was, after.Screen)
}

// becameEmpty reports whether a state has lost all its own text, or at least all below its headings.
func becameEmpty(before, after *Node) bool {
	was, now := before.Screen, after.Screen
	if now == nil || now.OwnWords > 0 {
		return false
	}
	had, has := before.Fingerprint.Landmarks, after.Fingerprint.Landmarks
	lostHeadings := now.bare() && len(walk.Lost(had, has)) > 0 && len(walk.Lost(has, had)) == 0
	// A filtered list has little or nothing that its neighbour lacks, and is not empty for that.
	if was == nil {
		return lostHeadings && len(has) <= 1
	}
	const sentence, leastShare = 3, 0.2
	hadText := was.OwnWords >= sentence && float64(was.OwnWords) >= leastShare*float64(was.Words)
	return (lostHeadings && was.OwnHeadings > 0) || (hadText && now.Words <= was.Words-was.OwnWords/2)
}
