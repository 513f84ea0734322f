package walk

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Why a control was not walked.
const (
	SkipDisabled   = "disabled"
	SkipDangerous  = "dangerous"
	SkipExternal   = "external"
	SkipNeedsInput = "needs-input"
	SkipRedacted   = "redacted"
	SkipCovered    = "covered"
	SkipBlocked    = "blocked"
	SkipPageDied   = "page-died"
	SkipBudget     = "budget"
	SkipNotReached = "not-reached"
	SkipUnselected = "unselected"
	// SkipExhausted is found in clickgraph's graphs.
	SkipExhausted = "frontier-exhausted"
)

// RanOut reports whether a reason is about the walk and says nothing of the control.
func RanOut(reason string) bool {
	return slices.Contains([]string{SkipBudget, SkipNotReached, SkipBlocked, SkipPageDied, SkipUnselected, SkipExhausted}, reason)
}

var skipSentences = map[string]string{
	SkipDisabled:   "it is disabled",
	SkipDangerous:  "it looks destructive, and only --allow-dangerous tries it",
	SkipExternal:   "it leads out of the app",
	SkipNeedsInput: "it takes or needs input; see --fill-forms and --field",
	SkipRedacted:   "--redact hides its name",
	SkipCovered:    "something lay over it, or it ignores the pointer",
	SkipBlocked:    "--isolate blocked something that it needs",
	SkipPageDied:   "the page crashed or froze under it",
	SkipBudget:     "the walk reached a limit first",
	SkipNotReached: "the walk did not get to it, or back to it",
	SkipUnselected: "--only leaves it out",
	SkipExhausted:  "the walk ended first",
}

// SkipSentence spells out why a control was not walked. A code of another tool's becomes its words.
func SkipSentence(code string) string {
	return cmp.Or(skipSentences[code], strings.ReplaceAll(code, "-", " "))
}

var storedLimit = regexp.MustCompile(`^max(States|Actions|Depth) \((\d+)\)$`)

// LimitWords names a limit, which a graph holds as "maxActions (200)", by its flag.
func LimitWords(limit string) string {
	parts := storedLimit.FindStringSubmatch(limit)
	if parts == nil {
		return limit
	}
	return "the limit --max-" + strings.ToLower(parts[1]) + " " + parts[2]
}
