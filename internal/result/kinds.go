package result

import (
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/extrachecks/expect"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// Summaries says in a line what each kind of finding means.
func Summaries() map[string]string {
	summaries := map[string]string{
		walk.NoEffect: "A control does nothing when it is used.",
		walk.Error:    "Using a control causes an exception or a failed request.",
		graph.Gone:    "A control, state, answer or content of an earlier walk is gone.",
		expect.Kind:   "An element no longer is as it was in earlier runs.",
	}
	for _, check := range append(checks.All(), widths.CutOff) {
		summaries[check.Name] = check.Summary
	}
	return summaries
}
