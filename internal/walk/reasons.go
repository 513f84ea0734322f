package walk

import (
	"cmp"
	"strings"
)

// Reason is the code for why a step has its outcome. Rules branch on it, and only people read its sentence.
type Reason int

// Why a control was silent, the surest reason first: where several hold, the first is the one that is told.
const (
	NoReason Reason = iota
	ReasonReadElsewhere
	ReasonFieldsEmpty
	ReasonNothingToClear
	ReasonIconOnEmptyField
	ReasonWantsHold
	ReasonAwaitsSubmit
	ReasonAlreadyActive
	ReasonAlreadyThere
	ReasonNothingToReset
	ReasonAlreadyAtTop
	ReasonLooksInert
	ReasonBusyCanvas
	ReasonNothingToUndo
	ReasonOnlyListens
	ReasonScriptBlocked
	ReasonAlreadyOpen
	ReasonNothingSelected

	// Silences that are faults.

	ReasonDead
	ReasonChoiceIgnored
	ReasonOnlyClosedMenu
	ReasonOnlyWorkedLabel
	ReasonObstructed
	ReasonDeadRim
	ReasonNoSuchFragment
	ReasonPanelStaysHidden
	ReasonOtherField
	ReasonClosedAnother

	// What a control did.

	ReasonAnswersHover
	ReasonFailedAgain
	ReasonFailureSwallowed
	ReasonRefusedUnseen
	ReasonFailureShown
	ReasonOnlyRequested
	ReasonStoppedMotion
	ReasonWriteHeld
	ReasonNeedsBlocked
	ReasonAlerted
	ReasonAsked
	ReasonDownloaded
	ReasonOpenedWindow
	ReasonOpenedFileChooser
	ReasonStored
	ReasonCalledBrowser
)

const notOffered = "nothing offers it to the user as something to click"

// reasons says what follows from each reason. Saved graphs hold the sentence and not the code,
// so ReasonOf must go on knowing a sentence that is reworded.
var reasons = [...]struct {
	// sentence has at most one %s, for a detail.
	sentence string
	// skip is set where the control lacked its input or its script, and so counts as not walked.
	skip string
	// guess marks an excuse that falls once the control is known to have worked.
	guess bool
}{
	ReasonReadElsewhere:    {sentence: "nothing answered to typing or to Enter, so something else may read this field", skip: SkipNeedsInput},
	ReasonFieldsEmpty:      {sentence: "it did nothing while its fields were empty; --fill-forms fills them in", skip: SkipNeedsInput},
	ReasonNothingToClear:   {sentence: "the field beside it was empty, so there was nothing to clear", skip: SkipNeedsInput},
	ReasonIconOnEmptyField: {sentence: "it is an icon on a field that was empty", skip: SkipNeedsInput},
	ReasonWantsHold:        {sentence: "it asks to be held down, which a walk never does", skip: SkipNeedsInput},
	ReasonAwaitsSubmit:     {sentence: "holds the chosen value for its form; the submit is what consumes it"},
	ReasonAlreadyActive:    {sentence: "it is already the active one"},
	ReasonAlreadyThere:     {sentence: "it leads to the view that is already showing"},
	ReasonNothingToReset:   {sentence: "its form has nothing to reset"},
	ReasonAlreadyAtTop:     {sentence: "the page is already at its top"},
	ReasonLooksInert:       {sentence: notOffered, guess: true},
	ReasonBusyCanvas:       {sentence: "not judged: a canvas that is redrawn all the time could hide its effect"},
	ReasonNothingToUndo:    {sentence: "it may have had nothing to do", guess: true},
	ReasonOnlyListens:      {sentence: notOffered, guess: true},
	ReasonScriptBlocked:    {sentence: "it did nothing, but --isolate blocked a script of its page; %s", skip: SkipBlocked},
	ReasonAlreadyOpen:      {sentence: "the state this control opens is already showing"},
	ReasonNothingSelected:  {sentence: "it may act on a selection, and nothing was selected", guess: true},

	ReasonDead:             {sentence: "no navigation, no state change, no network traffic"},
	ReasonChoiceIgnored:    {sentence: "holds the chosen value, but nothing on the page responded to it"},
	ReasonOnlyClosedMenu:   {sentence: "its menu closed, and nothing else happened"},
	ReasonOnlyWorkedLabel:  {sentence: "it has no href, and its click only reached the field of the label around it"},
	ReasonObstructed:       {sentence: "it shows, but a press on it is lost to %s"},
	ReasonDeadRim:          {sentence: "the whole box shows a pointer cursor, but a press beside its words does nothing"},
	ReasonNoSuchFragment:   {sentence: "its #fragment names nothing in the page, so only the address changed"},
	ReasonPanelStaysHidden: {sentence: "it was marked as open, but its panel stayed hidden"},
	ReasonOtherField:       {sentence: "its click went to another field with the same id"},
	ReasonClosedAnother:    {sentence: "it closed another panel, and left its own open"},

	ReasonAnswersHover:      {sentence: "answers to hover, not to a click"},
	ReasonFailedAgain:       {sentence: "the request failed again, and the screen already says so"},
	ReasonFailureSwallowed:  {sentence: "the request failed and nothing visible changed, so the failure was swallowed: %s"},
	ReasonRefusedUnseen:     {sentence: "%s, and nothing visible changed"},
	ReasonFailureShown:      {sentence: "showed the user something when the request failed"},
	ReasonOnlyRequested:     {sentence: "fired a request but the visible state did not change"},
	ReasonStoppedMotion:     {sentence: "stopped something that was changing by itself"},
	ReasonWriteHeld:         {sentence: "its write was held back: %s"},
	ReasonNeedsBlocked:      {sentence: "needs something that --isolate blocked"},
	ReasonAlerted:           {sentence: "raised %s, which was dismissed"},
	ReasonAsked:             {sentence: "raised %s, which was dismissed; what accepting it does is unwalked"},
	ReasonDownloaded:        {sentence: "started a download"},
	ReasonOpenedWindow:      {sentence: "opened another window"},
	ReasonOpenedFileChooser: {sentence: "opened a file chooser"},
	ReasonStored:            {sentence: "wrote to the browser's storage"},
	ReasonCalledBrowser:     {sentence: "called on the browser: %s"},
}

// ReasonOf returns the code for the note of a saved outcome. An error's own words, and those of other tools, have none.
func ReasonOf(note string) Reason {
	for code, reason := range reasons {
		opening, ending, detailed := strings.Cut(reason.sentence, "%s")
		if note == reason.sentence || (detailed && strings.HasPrefix(note, opening) && strings.HasSuffix(note, ending)) {
			return Reason(code)
		}
	}
	return NoReason
}

// cause is a reason with the detail that its sentence needs.
type cause struct {
	reason Reason
	detail string
}

func because(reason Reason) cause { return cause{reason: reason} }

// surest returns the cause whose reason is declared first.
func surest(causes ...cause) (best cause) {
	for _, c := range causes {
		if c.reason != NoReason && c.reason <= cmp.Or(best.reason, c.reason) {
			best = c
		}
	}
	return best
}

// set gives an outcome its kind, and its reason as a code and as a sentence.
func (o *Outcome) set(kind string, why cause) {
	reason := reasons[why.reason]
	o.Kind, o.Reason, o.Skip = kind, why.reason, reason.skip
	o.Note = strings.Replace(reason.sentence, "%s", why.detail, 1)
}

// fail makes an outcome an error, in the words of the server or the script.
func (o *Outcome) fail(words string) { o.Kind, o.Reason, o.Note = Error, NoReason, words }

// OwesEffect reports whether a silence is excused only as long as the control is not known to have worked.
func (o *Outcome) OwesEffect() bool { return reasons[o.Reason].guess }
