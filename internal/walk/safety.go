package walk

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/internal/recording/safety"
)

var confirmation = regexp.MustCompile(`^(ok|okay|yes|confirm|continue|proceed|i understand|i m sure|ja|oui|sí|sì|sim|да|确定|确认|はい)( |$)`)

// Safety decides which controls an unattended walk leaves alone.
type Safety struct {
	allowDangerous bool
	patterns       []*regexp.Regexp
}

// NewSafety compiles the user's patterns.
func NewSafety(settings *Settings) (*Safety, error) {
	s := &Safety{allowDangerous: settings.AllowDangerous}
	for _, text := range settings.Dangerous {
		pattern, err := regexp.Compile("(?i)" + text)
		if err != nil {
			return nil, fmt.Errorf("--dangerous %q: %w", text, err)
		}
		s.patterns = append(s.patterns, pattern)
	}
	return s, nil
}

// Refusal returns why a control of the app at origin must not be used, or "". all are the controls on its screen.
func (s *Safety) Refusal(all []*Control, c *Control, origin string) (reason, detail string) {
	switch {
	case c.Is(TraitMasked):
		return SkipRedacted, "--redact hides its name, so the walk cannot tell whether it is safe"
	case c.Href != "" && !strings.HasPrefix(c.Href, "javascript:") && !isData(c.Href) && Origin(c.Href) != origin:
		return SkipExternal, c.Href
	case c.IsText() || c.Tag == "select":
		// A field's label does not say what using it does.
		return "", ""
	case s.refuses(harmOf(all, c), ownWords(all, c)...):
		return SkipDangerous, "matched a destructive-action pattern"
	}
	return "", ""
}

func isData(address string) bool {
	return strings.HasPrefix(address, "blob:") || strings.HasPrefix(address, "data:")
}

// dangerous reports whether an option must not be chosen.
func (s *Safety) dangerous(texts ...string) bool { return s.refuses(safety.OfText(texts...), texts...) }

func (s *Safety) refuses(harm safety.Harm, texts ...string) bool {
	named := func(p *regexp.Regexp) bool { return slices.ContainsFunc(texts, p.MatchString) }
	return !s.allowDangerous && (harm == safety.Grave || slices.ContainsFunc(s.patterns, named))
}

// ownWords returns the texts that say what using a control does.
func ownWords(all []*Control, c *Control) []string {
	texts := append([]string{c.Name}, c.Names...)
	if u := c.destination(); u != nil {
		texts = append(texts, u.Path, u.RawQuery, u.Fragment, u.Opaque)
	}
	if c.showsNoWord() {
		texts = append(texts, safety.PlainWords(c.Hints))
	}
	if c.confirms() {
		texts = append(texts, questionOf(all, c))
	}
	return texts
}

// harmOf rates a control by its name, its address, its icon and its dialog.
func harmOf(all []*Control, c *Control) safety.Harm {
	names := append([]string{c.Name}, c.Names...)
	icon := ""
	harm := safety.OfText(names...)
	if c.showsNoWord() {
		icon = c.Hints
		harm = max(harm, safety.OfIcon(icon))
	} else if safety.OfIcon(c.Hints) == safety.Grave {
		harm = max(harm, safety.Doubtful)
	}
	if u := c.destination(); u != nil {
		harm = max(harm, safety.OfAddress(u))
		// The guard cannot tell a link that acts from one that reads, so such a link is not followed at all.
		if requests := c.Role == "link" && u.Fragment == "" && u.Opaque == ""; requests && safety.LinkActs(u, icon, names...) {
			return safety.Grave
		}
	}
	asked := safety.OfDialog(questionOf(all, c))
	if !c.confirms() {
		asked = min(asked, safety.Doubtful)
	}
	return max(harm, asked)
}

// Doubts reports whether what a step sends must be taken to destroy something.
func (r *Recording) Doubts(step *Step) bool {
	screen := r.Steps[step.Place].Before
	control := &r.Controls[step.Control]
	harm := harmOf(r.ControlsOf(screen), control)
	if step.Option != None {
		harm = max(harm, safety.OfText(control.Options[step.Option], control.Values[step.Option]))
	}
	if control.confirms() {
		// The question may be a page of its own.
		harm = max(harm, safety.OfDialog(strings.Join(r.Views[screen].Headings, " ")))
		if len(step.Via) > 0 && r.Doubts(&r.Steps[step.Via[len(step.Via)-1]]) {
			return true
		}
	}
	return harm > safety.Harmless
}

// questionOf returns the words of the dialog that holds a control, without the names of its buttons.
func questionOf(all []*Control, c *Control) string {
	question := c.Dialog
	for _, other := range all {
		if at := strings.LastIndex(question, other.Name); at > 0 && other.Dialog == c.Dialog {
			question = question[:at] + " " + question[at+len(other.Name):]
		}
	}
	return question
}

func (c *Control) confirms() bool { return confirmation.MatchString(safety.PlainWords(c.Name)) }

func (c *Control) showsNoWord() bool {
	return len(c.Name) == 1 || !strings.ContainsFunc(c.Name, unicode.IsLetter)
}

// destination is where a link leads or a button sends its form; nil for a placeholder.
func (c *Control) destination() *url.URL {
	u, err := url.Parse(c.Href)
	if err != nil || c.isPlaceholder() || c.Href == "" || isData(c.Href) {
		return nil
	}
	return u
}
