package gate

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/base/suggest"
	"github.com/pagereel/pagereel/internal/base/textfile"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/recording/profile"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/labels"
)

// Waiver lets the findings that it describes pass until a date. A field that is
// left out matches anything, and * in Page, Selector or Profile matches any text.
type Waiver struct {
	ID       string `json:"id"`
	Kind     string `json:"kind"`
	Page     string `json:"page"`
	Selector string `json:"selector"`
	Profile  string `json:"profile"`
	Reason   string `json:"reason"`
	// Expires is the last day on which it holds, in UTC.
	Expires string `json:"expires"`
}

// ReadWaivers reads a JSON array of waivers. kinds are the kinds of finding that exist.
func ReadWaivers(path string, kinds []string) ([]Waiver, error) {
	var waivers []Waiver
	if err := textfile.JSON(path, &waivers); err != nil {
		return nil, err
	}
	for i := range waivers {
		if err := waivers[i].tidy(kinds); err != nil {
			return nil, fmt.Errorf("%s: waiver %d: %w", path, i+1, err)
		}
	}
	return waivers, nil
}

func (w *Waiver) tidy(kinds []string) error {
	for _, field := range []*string{&w.ID, &w.Kind, &w.Page, &w.Selector, &w.Profile, &w.Reason, &w.Expires} {
		*field = strings.TrimSpace(*field)
	}
	w.Kind, w.Profile = strings.ToLower(w.Kind), strings.ToLower(w.Profile)
	if w.Page != "" && !strings.HasPrefix(w.Page, "*") {
		w.Page = labels.ParsePage(w.Page)
	}
	switch {
	case w.ID+w.Kind+w.Page+w.Selector == "":
		return errors.New(`it would waive everything; give an "id", "kind", "page" or "selector"`)
	case w.Kind != "" && !slices.Contains(kinds, w.Kind):
		return fmt.Errorf("kind %q is unknown; %s", w.Kind, suggest.Hint(w.Kind, kinds))
	case w.Reason == "":
		return errors.New(`it needs a "reason"`)
	}
	// Only spellings that cannot be read two ways.
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2006.1.2", time.RFC3339, "2 January 2006", "2 Jan 2006", "January 2, 2006", "Jan 2, 2006"} {
		if day, err := time.Parse(layout, w.Expires); err == nil {
			w.Expires = day.Format(time.DateOnly)
			return nil
		}
	}
	return fmt.Errorf(`"expires" must be a date with the year first, such as 2030-01-31, not %q`, w.Expires)
}

// Waive marks the findings and changes that a waiver covers on the given day. Each expired
// waiver becomes a notice, and waives nothing. So does one with a misspelt page or profile.
func Waive(run *result.Run, waivers []Waiver, now time.Time) {
	today := now.UTC().Format(time.DateOnly)
	for _, w := range waivers {
		expired, named := w.Expires < today, words.Collapse(strings.Join([]string{w.ID, w.Kind, w.Selector, w.Page}, " "))
		if slip := w.slip(run); slip != "" {
			run.Notices = append(run.Notices, fmt.Sprintf("the waiver of %s matches nothing: %s", named, slip))
		}
		if expired {
			run.Notices = append(run.Notices, fmt.Sprintf("the waiver of %s expired on %s: %s", named, w.Expires, w.Reason))
		}
		mark := func(status *result.Status, note *string) {
			switch {
			case *status == result.Waived:
			case expired:
				*note = cmp.Or(*note, "its waiver expired on "+w.Expires)
			default:
				*status, *note = result.Waived, fmt.Sprintf("waived until %s: %s", w.Expires, w.Reason)
			}
		}
		covers := w.matcher()
		for i, f := range run.Findings {
			if covers(subject{f.ID, f.Kind, f.Page, f.Element(), f.Profile}) {
				mark(&run.Findings[i].Status, &run.Findings[i].Note)
			}
		}
		changes := run.Changes()
		for i, c := range changes {
			// A change is waived only if it is so in every place.
			isLeft := func(p compare.Place) bool {
				return !covers(subject{c.ID, string(c.Kind), labels.PageKey("", p.URL), c.Selector, p.Profile})
			}
			if len(c.Places) > 0 && !slices.ContainsFunc(c.Places, isLeft) {
				mark(&changes[i].Status, &changes[i].Note)
			}
		}
	}
}

// slip says what looks misspelt in the waiver, or returns "".
func (w Waiver) slip(run *result.Run) string {
	if _, err := profile.Parse(w.Profile); err != nil && w.Profile != "" && !strings.Contains(w.Profile, "*") {
		return err.Error()
	}
	var pages []string
	for _, view := range run.Views {
		pages = append(pages, view.Page, pathOf(view.Page))
	}
	for _, f := range run.Findings {
		pages = append(pages, f.Page, pathOf(f.Page))
	}
	if closest := suggest.Slip(w.Page, pages); closest != "" && !slices.ContainsFunc(pages, w.pageMatcher()) {
		return fmt.Sprintf("the run has no such page; did you mean %q?", closest)
	}
	return ""
}

// subject is a finding, or a change in one place, as a waiver names it.
type subject struct{ id, kind, page, selector, profile string }

// matcher returns the test of whether the waiver describes a subject.
func (w Waiver) matcher() func(subject) bool {
	isPage, selector, isProfile := w.pageMatcher(), glob(css.WithoutRepeats(w.Selector)), glob(w.Profile)
	return func(s subject) bool {
		isNamed := (w.ID == "" || w.ID == s.id) && (w.Kind == "" || w.Kind == s.kind)
		return isNamed && (isPage(s.page) || isPage(pathOf(s.page))) && selector(css.WithoutRepeats(s.selector)) && isProfile(s.profile)
	}
}

func (w Waiver) pageMatcher() func(key string) bool {
	matches := glob(w.Page)
	return func(key string) bool { return matches(key) || scrub.SameAddress(w.Page, key) }
}

func glob(pattern string) func(string) bool {
	quoted := regexp.QuoteMeta(cmp.Or(pattern, "*"))
	return regexp.MustCompile("(?s)^" + strings.ReplaceAll(quoted, `\*`, ".*") + "$").MatchString
}
