// Package scan is the script of a scan: load, settle, the user's steps, the
// re-reads, and the standard interactions.
package scan

import (
	"errors"
	"fmt"
	"time"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/capture/internal/script"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/steps"
)

// Plan is what to do on a page.
type Plan struct {
	WaitFor     string
	Steps       []steps.Step
	Screens     int
	RequestWait time.Duration
	// Brief reads the screens, and gives the page no input but the steps.
	Brief bool
	// Story waits for Storybook's word that the page's story has been rendered and played.
	Story bool
}

type scanner struct {
	*tab.Tab
	plan   Plan
	script *script.Script
	// document is the one that the standard interactions began on.
	document int
	// clicked is true once the scan has clicked a page that had no write held.
	clicked bool
	// layers are the see-through layers that were clicked.
	layers []probe.Handle
}

// Run scans the tab's target. It returns the steps with their secrets masked,
// and why the page was not measured, if it was not. A failure after the page
// was read at rest only marks the evidence as truncated.
func Run(t *tab.Tab, plan Plan) ([]steps.Step, error) {
	s := &scanner{Tab: t, plan: plan, script: script.New(t, plan.Steps)}
	s.script.Wait = s.waitAndRead
	if err := s.readAtRest(); err != nil {
		return s.script.Stored, err
	}
	if err := s.interact(); errors.Is(err, chrome.ErrBrowserGone) {
		return s.script.Stored, err
	} else if err != nil {
		t.Mark(format.EvidenceActions, format.Truncated, "the interactions ended early: "+err.Error())
	}
	return s.script.Stored, nil
}

func (s *scanner) readAtRest() error {
	load := record.NewAction(format.OriginStandard, "navigate")
	load.Value = s.Target()
	s.Begin(load)
	if err := s.Navigate(s.Target()); err != nil {
		return err
	}
	if err := s.following(s.arrive, s.arrive); err != nil {
		return err
	}
	if err := s.runSteps(); err != nil {
		return err
	}
	return s.following(s.Reread, func() error {
		if err := s.arrive(); err != nil {
			return err
		}
		return s.Reread()
	})
}

// following runs first, and then again each time that the page navigates under it.
func (s *scanner) following(first, again func() error) error {
	err := first()
	for moves := 0; errors.Is(err, chrome.ErrNavigated); moves++ {
		if moves == clock.MaxRedirects {
			return fmt.Errorf("the page kept navigating (%d times) and never came to rest", moves)
		}
		err = again()
	}
	return err
}

// arrive lets a new document settle and takes its first snapshot.
func (s *scanner) arrive() error {
	if err := s.Clock.AwaitLoad(); err != nil {
		return err
	}
	document := s.Documents()
	if err := s.CheckDocument(); err != nil {
		return err
	}
	if s.plan.Story {
		if err := s.awaitStory(); err != nil {
			return err
		}
	}
	if err := s.Clock.Settle(); err != nil {
		return err
	}
	if s.Documents() != document {
		return chrome.ErrNavigated
	}
	if s.plan.WaitFor != "" && s.Pages.Last() == nil {
		if err := s.script.Await(s.plan.WaitFor); err != nil {
			return fmt.Errorf("--wait-for: %w", err)
		}
	}
	traits, err := s.Traits()
	if err != nil {
		return err
	}
	if traits.Challenge {
		return errors.New("a bot challenge stands in for the page")
	}
	return s.RecordView(tab.WholeView(format.ReasonSettled), true)
}
