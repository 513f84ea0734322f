package scan

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

const (
	// A story's share of the recording's time, which --timeout raises.
	storyLimitCalls = 2
	storyStepMS     = 20
)

// terminalColour matches what a test library puts into its messages.
var terminalColour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// awaitStory waits for the story and its play function, and logs how they ended. It
// skips no time, since a play function's timeouts race with real transitions.
func (s *scanner) awaitStory() error {
	var story probe.Story
	limit := storyLimitCalls * s.Session.Timeout
	over, err := s.Clock.Until(func() (_ bool, err error) {
		if story, err = probe.ReadStory(s.Session); errors.Is(err, chrome.ErrNavigated) {
			return false, nil
		}
		return story.Over, err
	}, clock.Limit{MS: float64(limit.Milliseconds()), StepMS: storyStepMS, Pace: clock.Real})
	if err == nil && !over {
		return fmt.Errorf("the story had not finished rendering and playing after %s; raise --timeout if it is only slow", limit)
	}
	if story.Error != "" {
		s.Log.AddEvent(record.NewEvent(format.EventStory, story.Phase, terminalColour.ReplaceAllString(story.Error, "")), 0)
	}
	return err
}
