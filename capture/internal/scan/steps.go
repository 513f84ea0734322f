package scan

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/recording/steps"
)

const (
	// How long, in real time, a step's element and a wait-for selector may take to appear.
	elementLimit = 5 * time.Second
	waitForLimit = 20 * time.Second
	lookAgainMS  = 100
	// Page time given to the answer to a step.
	afterStepMS = 100
	// A longer wait is read at this interval, so that what lasts through it can be told.
	waitReadMS = 1000
	// maskedKey stands for a character of a secret, and can still be pressed.
	maskedKey = "•"
)

// withTextMasked hides typed text until its field is known to take no secret.
func withTextMasked(script []steps.Step) []steps.Step {
	masked := slices.Clone(script)
	for i := range masked {
		if masked[i].Text != "" {
			masked[i].Text = scrub.Password
		}
		if utf8.RuneCountInString(masked[i].Press) == 1 {
			masked[i].Press = maskedKey
		}
	}
	return masked
}

func (s *scanner) runSteps() error {
	for i, step := range s.plan.Steps {
		document := s.Documents()
		err := s.perform(i, step)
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
			kind, subject := steps.Action(s.stored[i])
			return fmt.Errorf("step %d (%s %s): %w", i+1, kind, subject, err)
		}
	}
	return nil
}

func (s *scanner) perform(index int, step steps.Step) error {
	kind, subject := steps.Action(step)
	action := record.NewAction(format.OriginStep, kind)
	var err error
	switch kind {
	case "wait":
		action.Value = subject
		s.Begin(action)
		return s.waitAndRead(*step.Wait)
	case "navigate":
		action.Value = subject
		s.Begin(action)
		err = s.navigateTo(subject)
	case "press":
		err = s.press(index, subject, action)
	default:
		action.Selector, action.Value = subject, step.Value
		err = s.performOnElement(index, step, action)
	}
	if err != nil {
		return err
	}
	return s.Clock.Pass(afterStepMS, clock.Skip)
}

func (s *scanner) press(index int, key string, action format.Action) error {
	secret, err := s.LearnKey(key)
	if err != nil {
		return err
	}
	if s.stored[index].Press = key; secret {
		s.stored[index].Press = maskedKey
	}
	action.Value = s.stored[index].Press
	s.Begin(action)
	return s.Press(key)
}

func (s *scanner) performOnElement(index int, step steps.Step, action format.Action) error {
	limit := elementLimit
	if action.Kind == "wait-for" {
		limit = waitForLimit
	}
	least, most := steps.Matches(step)
	element, err := s.awaitMatches(action.Selector, least, most, limit)
	if err != nil {
		return err
	}
	action.Node = s.NodeID(element)
	s.Begin(action)
	if action.Kind == "wait-for" {
		return nil
	}
	aim, err := s.Reel.AimAt(element)
	switch {
	case err != nil:
		return err
	case action.Kind == "type":
		secret, err := s.Fill(element, step.Text)
		if err == nil && !secret {
			s.stored[index].Text = step.Text
		}
		s.Log.Amend(func(a *format.Action) { a.Value = s.stored[index].Text })
		return err
	case action.Kind == "select":
		return s.Choose(element, step.Value)
	case aim == nil:
		return errors.New("the element cannot be brought on screen")
	case action.Kind == "click":
		return s.clickElement(element, aim, step)
	case action.Kind == "hover":
		return s.MoveMouse(aim.X, aim.Y)
	}
	return nil
}

func (s *scanner) clickElement(element probe.Handle, centre *probe.Aim, step steps.Step) error {
	aim := centre
	if step.At != nil {
		atOffset, err := s.Reel.AimAtOffset(element, *step.At)
		if err != nil {
			return err
		}
		aim = cmp.Or(atOffset, centre)
	}
	return s.ClickAs(step, aim.X, aim.Y)
}

func (s *scanner) navigateTo(reference string) error {
	base, err := url.Parse(s.URL())
	if err != nil {
		return err
	}
	address, err := base.Parse(reference)
	if err != nil {
		return err
	}
	if address.Scheme != "http" && address.Scheme != "https" {
		return errors.New("a step can only navigate to an http or https address")
	}
	return s.Navigate(address.String())
}

// await returns the first rendered match of a selector, letting real time pass until there is one.
func (s *scanner) await(selector string, limit time.Duration) (probe.Handle, error) {
	return s.awaitMatches(selector, 1, math.MaxInt, limit)
}

// awaitMatches is await for any number of matches. With none, it returns None.
func (s *scanner) awaitMatches(selector string, least, most int, limit time.Duration) (probe.Handle, error) {
	var found probe.Matches
	met, err := s.Clock.Until(func() (bool, error) {
		matches, err := s.Reel.MatchStep(selector)
		if errors.Is(err, chrome.ErrNavigated) {
			return false, nil
		}
		found = matches
		return err == nil && least <= found.Count && found.Count <= most, err
	}, clock.Limit{MS: float64(limit.Milliseconds()), StepMS: lookAgainMS, Pace: clock.Real})
	switch {
	case met || err != nil:
		return found.First, err
	case found.Count == 0:
		return format.None, fmt.Errorf("nothing rendered matched %q within %s", selector, limit)
	}
	return format.None, fmt.Errorf("%q still had %d rendered matches after %s", selector, found.Count, limit)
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
