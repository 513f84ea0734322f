package walk

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
)

// noise is what a page does when nobody touches it.
type noise struct {
	changes map[string][]*Change
	// signals holds the keys of requests and events.
	signals map[string]bool
	// running holds the keys of what was still changing as the idle window ended.
	running map[string]bool
}

func (r *Recording) noiseAround(step *Step) noise {
	n := noise{changes: map[string][]*Change{}, signals: map[string]bool{}, running: map[string]bool{}}
	for _, id := range slices.Compact([]int32{step.State, step.Place}) {
		idle := &r.Steps[id]
		for _, change := range r.changesOf(id, PhaseWatch) {
			key := changeKey(change)
			n.changes[key] = append(n.changes[key], change)
			const steadyTimes = 4
			if id == step.Place && change.Times >= steadyTimes && change.LastMS > 0.75*idle.WindowMS {
				n.running[key] = true
			}
		}
		requests := r.requestsOf(idle)
		for i, request := range requests {
			n.signals[requestKey(request)] = true
			if slices.ContainsFunc(requests[:i], func(earlier *format.Resource) bool { return renames(earlier, request) }) {
				n.signals[folderKey(request)] = true
			}
		}
		for _, event := range r.eventsOf(idle) {
			n.signals[eventKey(event)] = true
		}
	}
	return n
}

var lastPosition = regexp.MustCompile(`:[0-9]+$`)

func changeKey(c *Change) string {
	place := c.Path
	if c.Facet == FacetShown || c.Facet == FacetHidden {
		// A feed adds each of its rows at another position.
		place = lastPosition.ReplaceAllString(place, "")
	}
	return place + "|" + c.Facet + "|" + c.Name
}

func requestKey(r *format.Resource) string {
	return r.Method + " " + Origin(r.URL) + fold(Route(r.URL))
}

// folderKey is equal for requests that differ in their last segment, as a beacon with a random name does.
func folderKey(r *format.Resource) string { return path.Dir(requestKey(r)) + "/*" }

// renames reports whether a request repeats an earlier one under a new name with digits in it. Those of one burst are the page loading.
func renames(earlier, later *format.Resource) bool {
	const apartMS = 400
	return later.StartPageMS-earlier.StartPageMS >= apartMS && folderKey(earlier) == folderKey(later) && requestKey(earlier) != requestKey(later) &&
		strings.Contains(path.Base(requestKey(earlier))+path.Base(requestKey(later)), "#")
}

// polls reports whether the page makes such a request by itself.
func (n noise) polls(r *format.Resource) bool {
	return n.signals[requestKey(r)] || n.signals[folderKey(r)]
}

func eventKey(e *format.Event) string {
	if e.Type == format.EventWrite {
		return e.Type + "|" + requestKey(&format.Resource{Method: e.Name, URL: e.URL})
	}
	return e.Type + "|" + e.Name + "|" + Normalize(e.Text)
}

// explains reports whether the page would have made a change anyway. What
// changed only once while idle explains only that same change.
func (n noise) explains(c *Change) bool {
	if c.Is(TraitDirect) {
		return false
	}
	seen := n.changes[changeKey(c)]
	return len(seen) > 1 || (len(seen) == 1 && (seen[0].Times > 1 || fold(seen[0].After) == fold(c.After)))
}

// stopped reports whether something that ran steadily stood still after the input, as behind a pause button.
func (n noise) stopped(step *Step, changes []*Change) bool {
	const longEnoughMS = 2000
	if step.WindowMS < longEnoughMS || len(n.running) == 0 {
		return false
	}
	return !slices.ContainsFunc(changes, func(c *Change) bool { return n.running[changeKey(c)] && c.LastMS > step.WindowMS/4 })
}

var (
	// Libraries mirror the pointer and the focus into class names and attributes.
	feedbackName = regexp.MustCompile(`(?i)hover|focus|press|highlighted|describedby|tabindex|title$|tooltip|` + inputEcho)
	echoName     = regexp.MustCompile(`(?i)` + inputEcho)
	stateName    = regexp.MustCompile(`^(aria-(pressed|expanded|checked|selected|current|sort|valuenow|label|busy)|disabled|open|src|href|d|points)$`)
	customStyle  = regexp.MustCompile(`--[^;]*;?|\s|position:\s*relative;?|overflow:\s*hidden;?`)
)

// inputEcho matches marks that outlast the pointer and still say only that it was there.
const inputEcho = `ripple|waves-|mouse|keyboard|modality|whatin|whatel|touched|user-valid|clicked|animating`

// isResponse tells a page's answer to an input from the feedback that any press gets.
func isResponse(c *Change, control *Control) bool {
	own := c.Relation == RelationSelf || c.Relation == RelationInside
	if c.Is(TraitTooltip) {
		// A tooltip that the click itself raises or rewords, as in "Copied", is an answer.
		return c.Is(TraitDirect) && (c.Facet == FacetText || c.Facet == FacetShown) && newWords(c.After, control) > 0
	}
	switch c.Facet {
	case FacetLook:
		return false
	case FacetFocus:
		return c.Relation == ""
	case FacetShown, FacetHidden:
		return !isRipple(c) && !repeatsLabel(c, control)
	case FacetAttribute:
		switch {
		case stateName.MatchString(c.Name):
			return true
		case own || feedbackName.MatchString(c.Name):
			return false
		case c.Name == "class":
			return anyNameBut(feedbackName, c.Before+" "+c.After)
		}
	}
	return true
}

// isResidue reports whether a change that outlasts the pointer and the focus is one of state.
func isResidue(c *Change) bool {
	switch {
	case c.Is(TraitTooltip):
		return false
	case c.Facet == FacetLook:
		// The control that had the focus before looks different without it.
		return !c.Is(TraitControl) && c.Relation == ""
	case c.Facet != FacetAttribute:
		return false
	case c.Name == "class":
		return anyNameBut(echoName, c.After) || anyNameBut(feedbackName, c.Before)
	case c.Name == "data-state" && c.Before == "" && c.After == "closed":
		// A tooltip has come and gone.
		return false
	case c.Name == "style":
		return customStyle.ReplaceAllString(c.Before, "") != customStyle.ReplaceAllString(c.After, "")
	}
	return !feedbackName.MatchString(c.Name)
}

func anyNameBut(pattern *regexp.Regexp, names string) bool {
	return slices.ContainsFunc(strings.Fields(names), func(name string) bool { return !pattern.MatchString(name) })
}

func isRipple(c *Change) bool {
	if c.Before+c.After != "" || c.Is(TraitGraphic) {
		return false
	}
	return (c.Relation == RelationInside && c.Is(TraitFloating)) || echoName.MatchString(c.Name)
}

// repeatsLabel recognises a tooltip that lacks the role: it floats, and only restates the control's name.
func repeatsLabel(c *Change, control *Control) bool {
	text, name := c.Before+c.After, safety.PlainWords(control.Name)
	return c.Is(TraitFloating) && !c.Is(TraitControl) && (!c.Is(TraitDirect) || c.Facet != FacetShown) &&
		name != "" && strings.Contains(safety.PlainWords(text), name) && newWords(text, control) < 2
}

// newWords counts the words of a text that the control's name lacks.
func newWords(text string, control *Control) int {
	known := safety.Words(control.Name)
	fresh := filter(safety.Words(text), func(word string) bool { return !slices.Contains(known, word) })
	slices.Sort(fresh)
	return len(slices.Compact(fresh))
}

// followsPointer reports whether the page has stored or told a worker the same as the pointer
// merely came near a control, up to this step. Session recorders and idle timers do.
func (r *Recording) followsPointer(event *format.Event, step *Step) bool {
	toldWorker := event.Type == format.EventCall && event.Name == "message"
	if event.Type != format.EventStorage && !toldWorker {
		return false
	}
	approaches := map[int32]bool{}
	for i := range r.Steps[:step.ID+1] {
		if s := &r.Steps[i]; s.Done() && (s.Kind == StepClick || s.Kind == StepFill) {
			approaches[s.FirstAction-1] = true
		}
	}
	return slices.ContainsFunc(r.Events, func(other format.Event) bool {
		return approaches[other.Action] && other.Type == event.Type && eventKey(&other) == eventKey(event)
	})
}

// settling returns a test for the tail of the transition that brought a step's control into view, which runs on real time.
func (r *Recording) settling(step *Step) func(*Change) bool {
	opening := map[string]bool{}
	if len(step.Via) > 0 {
		for _, c := range r.changesOf(step.Via[len(step.Via)-1], PhaseWatch) {
			opening[c.Path] = true
		}
	}
	return func(c *Change) bool {
		return c.Facet == FacetAttribute && c.After == "" && c.Relation == RelationAround && !c.Is(TraitDirect) && opening[c.Path] &&
			(c.Name == "style" || (c.Name == "class" && !anyNameBut(transitionName, c.Before)))
	}
}

var transitionName = regexp.MustCompile(`(?i)enter|appear|transition|collapsing|showing|animat`)
