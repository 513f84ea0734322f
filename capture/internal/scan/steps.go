package scan

import (
	"errors"
	"slices"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/steps"
)

// A longer wait is read at this interval, so that what lasts through it can be told.
const waitReadMS = 1000

func (s *scanner) runSteps() error {
	for i, step := range s.plan.Steps {
		document := s.Documents()
		err := s.script.Perform(i)
		if err == nil {
			err = s.Clock.AwaitLoad()
		}
		if err == nil && s.Documents() == document && step.Wait == nil {
			last := !slices.ContainsFunc(s.plan.Steps[i+1:], func(later steps.Step) bool { return later.Wait == nil })
			view := tab.WholeView(format.ReasonStep)
			view.Full = true
			err = s.RecordView(view, last)
		}
		if errors.Is(err, chrome.ErrNavigated) || (err == nil && s.Documents() != document) {
			err = s.following(s.arrive, s.arrive)
		}
		if err != nil {
			return s.script.Explain(i, err)
		}
	}
	return nil
}

func (s *scanner) waitAndRead(ms float64) error {
	interval := max(waitReadMS, ms/20)
	for document, left := s.Documents(), ms; left > 0; left -= interval {
		if err := s.Clock.Pass(min(left, interval), clock.Patient); err != nil {
			return err
		}
		if s.Documents() != document {
			return chrome.ErrNavigated
		}
		if err := s.RecordView(tab.WholeView(format.ReasonReread), false); err != nil {
			return err
		}
	}
	return nil
}
