package walk

import (
	"path"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/web/address"
)

var (
	restoring = regexp.MustCompile(`^(undo|redo|reset|clear|format|prettify|(collapse|expand|deselect) all|(zoom to )?fit|re ?cent(er|re)|today|` +
		`(next|previous) (result|match))\b`)
	controlHint = regexp.MustCompile(`\b(btn|button|link|clickable|action|toggle)\b`)
)

// Judge is Conclude for a finished walk, where the other steps may excuse a control's silence.
func (r *Recording) Judge(tries []int32) (*Step, Outcome) {
	step, o := r.Conclude(tries)
	if step == nil || o.Kind != NoEffect || o.Benign {
		return step, o
	}
	control := &r.Controls[step.Control]
	primed := slices.ContainsFunc(tries, func(id int32) bool { return r.Steps[id].Primer != None && r.Steps[id].Done() })
	switch {
	case len(control.Listeners) > 0 && !primed && restoring.MatchString(safety.PlainWords(control.Name)):
		o.Benign, o.Note = true, NoteSatisfied
	case !control.invitesClick() && !control.Is(TraitOperable) && !controlHint.MatchString(safety.PlainWords(control.Hints)) && !r.likeOneWorks(control):
		// Charts and panels listen for clicks that nobody is invited to make.
		o.Benign, o.Note = true, NoteUnoffered
	case r.blockedScript(step) != "":
		o.Benign, o.Skip = true, SkipBlocked
		o.Note = "it did nothing, but --isolate blocked a script of its page; " + address.AllowAdvice(r.blockedScript(step))
	}
	return step, o
}

// likeOneWorks reports whether a click on a sibling with the same tag did something.
func (r *Recording) likeOneWorks(control *Control) bool {
	for i := range r.Steps {
		if step := &r.Steps[i]; step.Kind == StepClick && step.Done() {
			if other := &r.Controls[step.Control]; other.Tag == control.Tag && path.Dir(other.Path) == path.Dir(control.Path) {
				if o := r.Classify(step); o.Works() && !o.Unsure {
					return true
				}
			}
		}
	}
	return false
}

// OwesEffect reports whether a silence is excused only as long as the control is not known to have worked.
func (o *Outcome) OwesEffect() bool { return o.Note == NoteUnoffered || o.Note == NoteSatisfied }
