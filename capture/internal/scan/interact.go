package scan

import (
	"errors"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
)

// interact runs the standard interactions, those that disturb the page least first.
func (s *scanner) interact() error {
	s.document = s.Documents()
	if s.plan.Brief {
		return s.readScreens()
	}
	for _, interaction := range []func() error{
		s.watchRequests, s.clickLayer, s.hoverControls, s.tryWheel, s.readScreens, s.tabThrough, s.followAnchors,
	} {
		if err := interaction(); errors.Is(err, errHeld) {
			s.skip(err.Error())
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// errHeld ends the interactions, since the page now waits for an answer that a visitor would get.
var errHeld = errors.New("it sent a write, which was held back")

// clickedWrite reports whether a click of the scan's own has had a write held.
func (s *scanner) clickedWrite() bool { return s.clicked && s.Holding() }

// click clicks a point of the page.
func (s *scanner) click(x, y float64) error {
	s.clicked = !s.Holding()
	return s.Click(x, y)
}

// begin logs a standard action on an element, or on None.
func (s *scanner) begin(kind string, element probe.Handle, value string) {
	action := record.NewAction(format.OriginStandard, kind)
	action.Node, action.Value = s.NodeID(element), value
	s.Begin(action)
}

// skip says why the latest action was not done.
func (s *scanner) skip(reason string) { s.Log.Amend(func(a *format.Action) { a.Skipped = reason }) }

// readAfter lets page time pass and takes a snapshot, unless the page has gone elsewhere.
func (s *scanner) readAfter(ms float64, view tab.View) (*format.Snapshot, error) {
	if err := s.Clock.Pass(ms, clock.Skip); err != nil {
		return nil, err
	}
	if s.Documents() != s.document {
		return nil, chrome.ErrNavigated
	}
	if s.clickedWrite() {
		return nil, errHeld
	}
	return s.Snapshot(view)
}

// watchRequests stays, in real time, until each unanswered request is answered or old enough to be called stalled.
func (s *scanner) watchRequests() error {
	const youngMS, stepMS = 1000, 250
	limit := float64(s.plan.RequestWait.Milliseconds())
	over := func() bool {
		age, pending := s.Log.Unanswered(youngMS)
		return !pending || age >= limit
	}
	if over() {
		return nil
	}
	s.begin("idle", format.None, "")
	if _, err := s.Clock.Until(func() (bool, error) { return over(), nil }, clock.Limit{MS: limit, StepMS: stepMS, Pace: clock.Real}); err != nil {
		return err
	}
	_, err := s.readAfter(0, tab.WholeView(format.ReasonReread))
	return err
}
