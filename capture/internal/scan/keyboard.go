package scan

import (
	"slices"

	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
)

const (
	tabPresses = 8
	maxAnchors = 3
	// A header that hides on scroll gets this long to move.
	uncoverMS = 400
	// A script's own smooth scrolling is followed for this long.
	maxScrollMS = 2000
)

func (s *scanner) tabThrough() error {
	var seen []probe.Handle
	for range tabPresses {
		s.begin("press", format.None, "Tab")
		if err := s.Press("Tab"); err != nil {
			return err
		}
		focused, err := s.Reel.Focused()
		if err != nil {
			return err
		}
		if focused == format.None || slices.Contains(seen, focused) {
			break
		}
		seen = append(seen, focused)
		if err := s.study(tab.View{Reason: format.ReasonFocus, Target: focused}, uncoverMS); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) followAnchors() error {
	anchors, err := s.Reel.ChooseAnchors(maxAnchors)
	if err != nil {
		return err
	}
	for _, anchor := range anchors {
		s.begin("anchor", anchor.Target, anchor.Fragment)
		if safety.OfText(append(anchor.Names, anchor.Fragment)...) > safety.Harmless {
			s.skip("its name says that it may destroy something")
			continue
		}
		aim, err := s.Reel.AimAt(anchor.Link)
		if err != nil {
			return err
		}
		if aim == nil || !aim.Clear {
			s.skip("the pointer cannot reach the link")
			continue
		}
		if err := s.click(aim.X, aim.Y); err != nil {
			return err
		}
		if err := s.awaitScrollEnd(); err != nil {
			return err
		}
		if err := s.study(tab.View{Reason: format.ReasonAnchor, Target: anchor.Target, TopEdge: true}, uncoverMS); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) awaitScrollEnd() error {
	const stepMS = 150
	if err := s.Clock.Pass(stepMS, clock.Skip); err != nil {
		return err
	}
	previous := -1.0
	_, err := s.Clock.Until(func() (bool, error) {
		tick, err := s.Tick(true)
		still := tick.ScrollY == previous
		previous = tick.ScrollY
		return still, err
	}, clock.Limit{MS: maxScrollMS, StepMS: stepMS})
	return err
}
