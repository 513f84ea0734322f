package walk

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Why a control was not walked.
const (
	SkipDisabled   = "disabled"
	SkipDangerous  = "dangerous"
	SkipExternal   = "external"
	SkipNeedsInput = "needs-input"
	SkipRedacted   = "redacted"
	SkipCovered    = "covered"
	SkipBudget     = "budget"
	SkipNotReached = "not-reached"
)

// RanOut reports whether a reason is about the walk and says nothing of the control.
func RanOut(reason string) bool {
	return reason == SkipBudget || reason == SkipNotReached || reason == "frontier-exhausted"
}

var (
	destructive = regexp.MustCompile(`\b(delete|remove|destroy|purge|wipe|revoke|deactivate|pay|purchase|buy now|place (my |your )?order|` +
		`(sign|log) ?(out|off)|(close|cancel|terminate) (my |your |this )?(account|subscription)|(move to|empty) trash)\b`)
	destructiveIcon = regexp.MustCompile(`\b(trash|bin)\b|🗑`)
	confirmation    = regexp.MustCompile(`^(ok|okay|yes|confirm|continue|proceed)\b`)
	camelCase       = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

// Safety decides which controls an unattended walk leaves alone.
type Safety struct {
	allowDangerous bool
	patterns       []*regexp.Regexp
}

// NewSafety compiles the user's patterns.
func NewSafety(settings *Settings) (*Safety, error) {
	safety := &Safety{allowDangerous: settings.AllowDangerous}
	for _, text := range settings.Dangerous {
		pattern, err := regexp.Compile("(?i)" + text)
		if err != nil {
			return nil, fmt.Errorf("--dangerous %q: %w", text, err)
		}
		safety.patterns = append(safety.patterns, pattern)
	}
	return safety, nil
}

// Refusal returns why a control of the app at origin must not be used, or "".
func (s *Safety) Refusal(c *Control, origin string) (reason, detail string) {
	if c.Is(TraitMasked) {
		return SkipRedacted, "--redact hides its name, so the walk cannot tell whether it is safe"
	}
	if c.Href != "" && !strings.HasPrefix(c.Href, "javascript:") && !isData(c.Href) && Origin(c.Href) != origin {
		return SkipExternal, c.Href
	}
	// A field's or a select's label does not say what using it does.
	if !c.IsText() && c.Tag != "select" && s.dangerous(dangerSources(c)...) {
		return SkipDangerous, "matched a destructive-action pattern"
	}
	return "", ""
}

func isData(address string) bool {
	return strings.HasPrefix(address, "blob:") || strings.HasPrefix(address, "data:")
}

func dangerSources(c *Control) []string {
	sources := append([]string{c.Name}, c.Names...)
	if u, err := url.Parse(c.Href); err == nil {
		if _, bare := splitBareHash(c.Href); !bare {
			sources = append(sources, u.Path, u.RawQuery, u.Fragment, u.Opaque)
		}
	}
	if !strings.ContainsFunc(c.Name, unicode.IsLetter) || len(c.Name) == 1 {
		sources = append(sources, destructiveIcon.ReplaceAllString(plainWords(c.Hints)+" "+c.Name, " delete "))
	}
	if confirmation.MatchString(plainWords(c.Name)) {
		sources = append(sources, c.Dialog)
	}
	return sources
}

func (s *Safety) dangerous(sources ...string) bool {
	return !s.allowDangerous && slices.ContainsFunc(sources, func(source string) bool {
		return destructive.MatchString(plainWords(source)) ||
			slices.ContainsFunc(s.patterns, func(p *regexp.Regexp) bool { return p.MatchString(source) })
	})
}

// plainWords spells "deleteRow", "DELETE_ROW" and "delete-row" alike.
func plainWords(text string) string {
	return strings.Join(words(camelCase.ReplaceAllString(text, "$1 $2")), " ")
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
