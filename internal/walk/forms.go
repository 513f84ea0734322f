package walk

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/recording/scrub"
)

// Token marks the values that the walker makes up, so that what it creates can be found afterwards.
const Token = "pagereel-test"

// testPhone lies in the block that is reserved for fiction.
const testPhone = "202-555-0142"

var (
	submitVerb  = regexp.MustCompile(`^(add|save|submit|send|create|post|update|invite|join|subscribe|register|sign|log|login|ok|continue|next|check|verify|redeem|connect|import|set|rename|calculate|convert)\b`)
	searchVerb  = regexp.MustCompile(`^(apply|search|find|filter|go|look ?up|track)\b`)
	confirmVerb = regexp.MustCompile(`^(ok|apply|save|confirm|submit)\b`)
	searchName  = regexp.MustCompile(`\b(search|filter|sort)\b`)
	dismissal   = regexp.MustCompile(`^(cancel|close|back|clear|reset|show|hide)\b`)
	clearVerb   = regexp.MustCompile(`^(clear|reset)\b`)
	secretName  = regexp.MustCompile(`\b(password|passwd|passphrase)\b`)
)

// IsText reports whether the control answers to typing or dragging, and not to a click.
func (c *Control) IsText() bool { return c.Role == "textbox" || c.Role == "slider" }

// IsSecret reports whether the control takes a password, even if it shows it in clear,
// or has been given a card, a one-time code or a key by --field.
func (c *Control) IsSecret() bool {
	return c.isPassword() || (c.IsText() && c.Declared != None && scrub.IsSecretField(c.about()))
}

func (c *Control) isPassword() bool {
	return c.Type == "password" || (c.IsText() && secretName.MatchString(safety.PlainWords(c.Hints)))
}

func (c *Control) about() string { return c.Name + " " + c.Hints }

func (c *Control) isField() bool {
	return c.IsText() || c.Tag == "select" || c.Type == "checkbox" || c.Type == "radio" || c.Type == "file"
}

// fieldsOf returns the fields whose values a button sends: those of its form,
// or those that lead up to it where the page has no form to say so.
func fieldsOf(controls []*Control, button *Control) []*Control {
	inForm := func(c *Control) bool { return c.Form == button.Form }
	if button.Is(TraitSubmit) {
		return filter(controls, func(c *Control) bool { return inForm(c) && c.isField() })
	}
	formHasSubmit := button.Form != "" && slices.ContainsFunc(controls, func(c *Control) bool { return inForm(c) && c.Is(TraitSubmit) })
	if button.Role != "button" || button.Type == "reset" || button.dismisses() || formHasSubmit {
		return nil
	}
	fields, container := fieldsBefore(controls, button)
	if !sends(controls, button, fields, container) {
		return nil
	}
	return fields
}

func (c *Control) dismisses() bool { return dismissal.MatchString(safety.PlainWords(c.Name)) }

// fieldsBefore returns the run of fields that leads up to a button, and the path of the element that holds them all.
func fieldsBefore(controls []*Control, button *Control) (fields []*Control, container string) {
	// Fields further from the button than this many levels of the tree belong to something else.
	const maxDistance = 4
	container = button.Path
	for _, c := range slices.Backward(controls[:max(0, slices.Index(controls, button))]) {
		if c.LabelPath != "" || (!c.isField() && c.dismisses()) {
			continue
		}
		shared := commonPath(container, c.Path)
		tooFar := depth(button.Path)-depth(shared) > maxDistance
		leavesGroup := len(fields) > 0 && isPage(shared) && !isPage(container)
		if !c.isField() || c.Form != button.Form || tooFar || leavesGroup {
			break
		}
		fields, container = append(fields, c), shared
	}
	slices.Reverse(fields)
	return fields, container
}

// sends tells a group of fields from a toolbar in which a filter happens to stand beside a button.
func sends(controls []*Control, button *Control, fields []*Control, container string) bool {
	name := safety.PlainWords(button.Name)
	switch {
	case searchVerb.MatchString(name):
		return true
	case slices.ContainsFunc(fields, func(c *Control) bool { return c.Type == "search" || searchName.MatchString(safety.PlainWords(c.Name)) }):
		return false
	case submitVerb.MatchString(name) && !isPage(container):
		return true
	case !slices.ContainsFunc(fields, (*Control).IsText):
		return false
	}
	hasRival := slices.ContainsFunc(controls, func(c *Control) bool {
		return c != button && !c.isField() && c.LabelPath == "" && strings.HasPrefix(c.Path, container+"/")
	})
	return submitVerb.MatchString(name) || (!isPage(container) && !hasRival)
}

// clearedBy returns the fields that a button named Clear or Reset stands beside.
func clearedBy(controls []*Control, button *Control) []*Control {
	return filter(controls, func(c *Control) bool {
		return c.isField() && clearVerb.MatchString(safety.PlainWords(button.Name)) && depth(button.Path)-depth(commonPath(button.Path, c.Path)) <= 2
	})
}

// adornedBy returns the fields that share a parent with a wordless control, such as a search box's magnifier.
func adornedBy(controls []*Control, icon *Control) []*Control {
	return filter(controls, func(c *Control) bool {
		parent := commonPath(icon.Path, c.Path)
		return c.isField() && safety.PlainWords(icon.Name) == "" && !isPage(parent) && depth(icon.Path) == depth(parent)+1 && depth(c.Path) == depth(parent)+1
	})
}

// hasSubmitter reports whether some button sends a field's value.
func hasSubmitter(controls []*Control, field *Control) bool {
	return slices.ContainsFunc(controls, func(c *Control) bool { return slices.Contains(fieldsOf(controls, c), field) })
}

// confirmedInDialog reports whether a field's dialog has a button that takes its values, wherever in the dialog that stands.
func confirmedInDialog(controls []*Control, field *Control) bool {
	return field.Dialog != "" && slices.ContainsFunc(controls, func(c *Control) bool {
		return c.Role == "button" && c.Dialog == field.Dialog && confirmVerb.MatchString(safety.PlainWords(c.Name))
	})
}

func commonPath(a, b string) string {
	for a != "" && !strings.HasPrefix(b+"/", a+"/") {
		a = a[:max(0, strings.LastIndexByte(a, '/'))]
	}
	return a
}

func depth(path string) int { return strings.Count(path, "/") }

func isPage(path string) bool {
	last := path[strings.LastIndexByte(path, '/')+1:]
	return last == "" || last == "html" || last == "body" || last == "main"
}

func filter[T any](items []T, keep func(T) bool) []T {
	kept := items[:0:0]
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// declared returns the value that the user gave for a field.
func (s *Settings) declared(field *Control) (string, bool) {
	if field.Declared == None || s.Fields[field.Declared].Withheld != "" {
		return "", false
	}
	return s.Fields[field.Declared].Value, true
}

// ValueFor returns what to put into a field, and false to leave it as it is.
func ValueFor(s *Settings, field *Control) (string, bool) {
	if field.Is(TraitDisabled) || field.Is(TraitMasked) || field.Type == "file" {
		return "", false
	}
	if value, ok := s.declared(field); ok {
		return value, true
	}
	switch {
	case field.Type == "checkbox" || field.Type == "radio":
		return "true", field.Is(TraitRequired) && !field.Is(TraitChecked)
	case !field.Is(TraitEmpty) || field.IsSecret():
		return "", false
	case field.Tag == "select":
		if len(field.Values) == 0 {
			return "", false
		}
		return field.Values[0], true
	}
	return synthetic(field), true
}

func synthetic(field *Control) string {
	about := safety.PlainWords(field.Name + " " + field.Hints)
	looksLike := func(word string) bool { return field.Type == "text" && slices.Contains(strings.Fields(about), word) }
	switch {
	case field.Type == "email" || looksLike("email"):
		return Token + "@example.invalid"
	case field.Type == "tel" || looksLike("phone"):
		return testPhone
	case field.Type == "url" || looksLike("url"):
		return "https://" + Token + ".invalid/"
	}
	if value, typed := map[string]string{
		"number": "1", "date": "2030-01-15", "time": "12:00", "datetime-local": "2030-01-15T12:00", "month": "2030-01", "week": "2030-W03",
	}[field.Type]; typed {
		if field.Type == "number" && field.Min == "0" {
			return value
		}
		return cmp.Or(field.Min, value)
	}
	const longest = 1000
	least, _ := strconv.Atoi(field.Min)
	return Token + strings.Repeat("x", max(0, min(least, longest)-len(Token)))
}
