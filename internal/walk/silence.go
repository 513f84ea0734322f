package walk

import (
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/recording/safety"
)

const (
	// NoteUnoffered explains the silence of an element that may never have been meant as a control.
	NoteUnoffered = "nothing offers it to the user as something to click"
	// NoteSatisfied explains the silence of a control, such as Undo, that needs something done first.
	NoteSatisfied = "it may have had nothing to do"
	// NoteUnjudged marks a try that proves nothing either way.
	NoteUnjudged = "not judged: a canvas that is redrawn all the time could hide its effect"
)

// explainSilence looks for a good reason why a control did nothing.
func (r *Recording) explainSilence(o *Outcome, step *Step, control *Control, s signals) {
	controls := r.ControlsOf(r.Steps[step.Place].Before)
	_, placeholder := splitBareHash(control.Href)
	blank := func(c *Control) bool { return c.IsText() && c.Is(TraitEmpty) }
	o.Benign = true
	switch {
	case step.Kind == StepEnter:
		o.Skip, o.Note = SkipNeedsInput, "nothing answered to typing or to Enter, so something else may read this field"
	case step.Kind == StepClick && (control.Wiring != "" || control.Is(TraitSubmit)) && slices.ContainsFunc(fieldsOf(controls, control), blank):
		o.Skip, o.Note = SkipNeedsInput, "it did nothing while its fields were empty; --fill-forms fills them in"
	case step.Kind == StepClick && len(control.Listeners) > 0 && slices.ContainsFunc(clearedBy(controls, control), blank):
		o.Skip, o.Note = SkipNeedsInput, "the field beside it was empty, so there was nothing to clear"
	case step.Kind == StepClick && len(control.Listeners) > 0 && slices.ContainsFunc(adornedBy(controls, control), blank):
		o.Skip, o.Note = SkipNeedsInput, "it is an icon on a field that was empty"
	case step.Kind == StepSelect && (control.Form != "" || hasSubmitter(controls, control) || confirmedInDialog(controls, control)):
		o.Note = "holds the chosen value for its form; the submit is what consumes it"
	case step.Kind == StepSelect:
		o.Benign, o.Note = false, "holds the chosen value, but nothing on the page responded to it"
	case control.Is(TraitActive) || control.Role == "radio" && control.Is(TraitChecked):
		o.Note = "it is already the active one"
	case control.Role == "link" && control.leadsTo(o.URLBefore):
		o.Note = "it leads to the view that is already showing"
	case control.Type == "reset" && control.Form != "":
		o.Note = "its form has nothing to reset"
	case step.ScrollY == 0 && (leadsToTop(control) || placeholder && r.namesPage(step, control)):
		o.Note = "the page is already at its top"
	case control.Is(TraitGreyed), !control.invitesClick() && !hasOwnClickListener(controls, control):
		o.Note = NoteUnoffered
	case s.masked && len(control.Listeners) > 0:
		o.Note = NoteUnjudged
	default:
		o.Benign, o.Note = false, "no navigation, no state change, no network traffic"
	}
}

// invitesClick reports whether an element's markup or cursor offers it. Libraries give plain text, such as a breadcrumb, a link's role and a listener.
func (c *Control) invitesClick() bool {
	return c.Is(TraitPointer) || !c.Is(TraitPlain) && (c.Role != "link" || c.Href != "" || len(c.Listeners) == 0)
}

// hasOwnClickListener tells a listener written for an element from a framework's, which
// is the same function on the page's real controls and may have nothing behind it.
func hasOwnClickListener(controls []*Control, element *Control) bool {
	return slices.Contains(element.Listeners, "click") && !slices.ContainsFunc(controls, func(c *Control) bool {
		return c.invitesClick() && c.Wiring == element.Wiring
	})
}

// namesPage reports whether a control repeats the page's first heading, as a table of contents does.
func (r *Recording) namesPage(step *Step, control *Control) bool {
	headings := r.Views[step.Before].Headings
	return len(headings) > 0 && safety.PlainWords(headings[0]) == safety.PlainWords(control.Name)
}

var (
	topName = regexp.MustCompile(`^top\b|\b((to|scroll|go|back)( the)? ?top|scroll ?up)\b|[↑⬆▲]`)
	// Up and Top, in the languages that most pages are written in.
	topWord = regexp.MustCompile(`(?i)(^|\s)(oben|haut|arriba|subir|topo|cima|acima|boven|omhoog|наверх|вверх|вгору|góry|yukarı|بالا|[اأ]على|للأعلى|위로)$|^(up|su|opp|upp|op)$|顶部|頂部|トップへ|先頭へ|^上[に一へ]`)
)

func leadsToTop(c *Control) bool {
	return topName.MatchString(safety.PlainWords(c.Name+" "+c.Hints)+c.Name) || topWord.MatchString(c.Name)
}
