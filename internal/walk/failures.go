package walk

import (
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
)

var failureWords = regexp.MustCompile(`\b(fail(ed|ure)|error|(could|did)( not|n t)|can(not| not| t)|unable|unavailable|went wrong|offline|not found|retry|try again)\b`)

// failureShowing reports whether the screen already tells of the failure that a step met again, which leaves it nothing to change.
func (r *Recording) failureShowing(step *Step) bool {
	failed := r.failedRequests(step)
	mentioned := failureWords.MatchString(safety.PlainWords(r.Views[step.Before].Text))
	for _, id := range slices.Backward(append([]int32{0}, step.Via...)) {
		earlier := &r.Steps[id]
		repeated := earlier.Control != None && r.Controls[earlier.Control].Label() == r.Controls[step.Control].Label()
		if (mentioned || repeated) && slices.ContainsFunc(r.failedRequests(earlier), func(key string) bool { return slices.Contains(failed, key) }) {
			return true
		}
		if earlier.NewDocument || !SameAddress(r.Views[earlier.Before].URL, r.Views[earlier.After].URL) {
			break
		}
	}
	return false
}

func (r *Recording) failedRequests(step *Step) (keys []string) {
	for _, request := range r.requestsOf(step) {
		if request.Tool == format.ToolInjected || isRefused(request) {
			keys = append(keys, requestKey(request))
		}
	}
	return keys
}

func isRefused(request *format.Resource) bool {
	if request.Tool == format.ToolHeld {
		return false
	}
	return request.Status >= 400 || (request.Status == None && request.Failure != "" && !request.Canceled)
}
