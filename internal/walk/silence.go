package walk

import (
	"path"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/web/address"
)

// Hindsight is what only a finished walk knows of a control. While the walk goes on it is
// empty, so that a control whose silence the rest of the walk may explain is still tried in every way.
type Hindsight struct {
	// Tries are all the tries of the control in its place.
	Tries []int32
	// OpensState is true when the control, used elsewhere, leads to the state that it is in.
	OpensState bool
}

// silence is a try in which a control did nothing.
type silence struct {
	rec     *Recording
	step    *Step
	control *Control
	// screen holds all the controls of its place.
	screen []*Control
	Hindsight
	closedMenu, workedLabel, busyCanvas bool
	unkept                              Reason
}

// judge applies the one rule: silence is a fault only if the control was offered,
// had something to do, and an effect could have been seen.
func (s *silence) judge() (why cause, fault bool) {
	excuse := surest(s.notOffered(), s.nothingToDo(), s.effectHidden())
	switch {
	case excuse.reason != NoReason:
		return excuse, false
	case s.step.Obstacle != "":
		return cause{ReasonObstructed, s.step.Obstacle}, true
	case s.unkept != NoReason:
		return because(s.unkept), true
	case s.control.Is(TraitRim):
		return because(ReasonDeadRim), true
	case s.closedMenu:
		return because(ReasonOnlyClosedMenu), true
	case s.workedLabel:
		return because(ReasonOnlyWorkedLabel), true
	case s.isChoice():
		return because(ReasonChoiceIgnored), true
	}
	return because(ReasonDead), true
}

// notOffered says why the user may never have been invited to use the control.
func (s *silence) notOffered() cause {
	switch {
	case !s.isChoice() && s.looksInert():
		return because(ReasonLooksInert)
	case s.allTried() && s.onlyListens():
		return because(ReasonOnlyListens)
	}
	return cause{}
}

// nothingToDo says why a control that works would have done nothing either.
func (s *silence) nothingToDo() cause {
	return surest(s.lacksInput(), s.alreadyDone(), s.nothingToTakeBack(), s.nothingSelected())
}

// effectHidden says why the walk could have missed what the control did.
func (s *silence) effectHidden() cause {
	switch {
	case s.step.Kind == StepEnter:
		return because(ReasonReadElsewhere)
	case s.isChoice() && s.awaitsSubmit():
		return because(ReasonAwaitsSubmit)
	case !s.isChoice() && s.busyCanvas && s.listens():
		return because(ReasonBusyCanvas)
	case s.allTried() && s.rec.blockedScript(s.step) != "":
		return cause{ReasonScriptBlocked, address.AllowAdvice(s.rec.blockedScript(s.step))}
	}
	return cause{}
}

// isChoice reports whether an option was chosen. The select then took a new value, however it looks.
func (s *silence) isChoice() bool { return s.step.Kind == StepSelect }

func (s *silence) allTried() bool { return len(s.Tries) > 0 }

func (s *silence) listens() bool { return len(s.control.Listeners) > 0 }

func (s *silence) looksInert() bool {
	return s.control.Is(TraitGreyed) || (!s.control.invitesClick() && !s.hasOwnClickListener())
}

// invitesClick reports whether an element's markup, cursor or look offers it. Libraries give plain text, such as a breadcrumb, a link's role and a listener.
func (c *Control) invitesClick() bool {
	posesAsLink := c.Role == "link" && c.Href == "" && len(c.Listeners) > 0
	return c.Is(TraitPointer) || c.LabelPath != "" || (!c.Is(TraitPlain) && !posesAsLink)
}

// hasOwnClickListener tells a listener written for an element from a framework's, which
// is the same function on the page's real controls and may have nothing behind it.
func (s *silence) hasOwnClickListener() bool {
	sharesWiring := func(c *Control) bool { return c.invitesClick() && c.Wiring == s.control.Wiring }
	return slices.Contains(s.control.Listeners, "click") && !slices.ContainsFunc(s.screen, sharesWiring)
}

var controlHint = regexp.MustCompile(`\b(btn|button|link|clickable|action|toggle)\b`)

// onlyListens recognises charts and panels, which listen for clicks that nobody is invited to make.
func (s *silence) onlyListens() bool {
	c := s.control
	return !c.invitesClick() && !c.Is(TraitOperable) && !controlHint.MatchString(safety.PlainWords(c.Hints)) && !s.rec.siblingWorks(c)
}

// siblingWorks reports whether a click on a sibling with the same tag did something.
func (r *Recording) siblingWorks(control *Control) bool {
	for i := range r.Steps {
		step := &r.Steps[i]
		if step.Kind != StepClick || !step.Done() {
			continue
		}
		if other := &r.Controls[step.Control]; other.Tag != control.Tag || path.Dir(other.Path) != path.Dir(control.Path) {
			continue
		}
		if o := r.Classify(step); o.Works() && !o.Unsure {
			return true
		}
	}
	return false
}

// lacksInput recognises a button that works on a field, while that field was empty, and one that wants more than a click.
func (s *silence) lacksInput() cause {
	anyEmpty := func(fields []*Control) bool {
		return slices.ContainsFunc(fields, func(c *Control) bool { return c.IsText() && c.Is(TraitEmpty) })
	}
	wired := s.control.Wiring != "" || s.control.Is(TraitSubmit)
	switch {
	case s.step.Kind != StepClick:
	case wired && slices.ContainsFunc(append([]string{s.control.Name}, s.control.Names...), asksForHold):
		return because(ReasonWantsHold)
	case wired && anyEmpty(fieldsOf(s.screen, s.control)):
		return because(ReasonFieldsEmpty)
	case s.listens() && anyEmpty(clearedBy(s.screen, s.control)):
		return because(ReasonNothingToClear)
	case s.listens() && anyEmpty(adornedBy(s.screen, s.control)):
		return because(ReasonIconOnEmptyField)
	}
	return cause{}
}

var holdWords = regexp.MustCompile(`^hold( down)? to\b|\b((press|click|tap|touch) (and )?hold|long press|push to talk)\b`)

func asksForHold(name string) bool { return holdWords.MatchString(safety.PlainWords(name)) }

// alreadyDone recognises a control that asks for what is showing.
func (s *silence) alreadyDone() cause {
	c := s.control
	switch {
	case s.isChoice():
	case c.Is(TraitActive), c.Role == "radio" && c.Is(TraitChecked):
		return because(ReasonAlreadyActive)
	case c.Role == "link" && c.leadsTo(s.rec.Views[s.step.Before].URL):
		return because(ReasonAlreadyThere)
	case s.step.ScrollY == 0 && (leadsToTop(c) || s.namesPage()):
		return because(ReasonAlreadyAtTop)
	}
	if s.OpensState {
		return because(ReasonAlreadyOpen)
	}
	return cause{}
}

// namesPage reports whether a link to a bare # repeats the page's first heading, as a table of contents does.
func (s *silence) namesPage() bool {
	headings := s.rec.Views[s.step.Before].Headings
	return s.control.isPlaceholder() && len(headings) > 0 && safety.PlainWords(headings[0]) == safety.PlainWords(s.control.Name)
}

var (
	topName = regexp.MustCompile(`^top\b|\b((to|scroll|go|back)( the)? ?top|scroll ?up)\b|[↑⬆▲]`)
	// Up and Top, in the languages that most pages are written in.
	topWord = regexp.MustCompile(`(?i)(^|\s)(oben|haut|arriba|subir|topo|cima|acima|boven|omhoog|наверх|вверх|вгору|góry|yukarı|بالا|[اأ]على|للأعلى|위로)$|^(up|su|opp|upp|op)$|顶部|頂部|トップへ|先頭へ|^上[に一へ]`)
)

func leadsToTop(c *Control) bool {
	return topName.MatchString(safety.PlainWords(c.Name+" "+c.Hints)+c.Name) || topWord.MatchString(c.Name)
}

var restoring = regexp.MustCompile(`^(undo|redo|reset|clear|format|prettify|(collapse|expand|deselect) all|(zoom to )?fit|re ?cent(er|re)|today|` +
	`(next|previous) (result|match))\b`)

// nothingToTakeBack recognises a control, such as Undo, that needs something done first.
func (s *silence) nothingToTakeBack() cause {
	prepared := slices.ContainsFunc(s.Tries, func(id int32) bool { return s.rec.Steps[id].Neighbour != None && s.rec.Steps[id].Done() })
	switch {
	case s.control.Type == "reset" && s.control.Form != "":
		return because(ReasonNothingToReset)
	case s.allTried() && !prepared && s.listens() && restoring.MatchString(safety.PlainWords(s.control.Name)):
		return because(ReasonNothingToUndo)
	}
	return cause{}
}

// awaitsSubmit reports whether a form or a dialog has yet to take the control's value.
func (s *silence) awaitsSubmit() bool {
	return s.control.Form != "" || hasSubmitter(s.screen, s.control) || confirmedInDialog(s.screen, s.control)
}
