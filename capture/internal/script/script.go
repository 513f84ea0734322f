// Package script performs the steps that a user wrote, for a scan, a walk or a sign-in.
package script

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
	// maskedKey stands for a character of a secret, and can still be pressed.
	maskedKey = "•"
)

// Script is some steps, and the tab that they are for.
type Script struct {
	*tab.Tab
	Steps []steps.Step
	// Stored is the steps as they may be stored.
	Stored []steps.Step
	// Wait lets the time of a wait step pass.
	Wait func(ms float64) error
}

// New returns a script that has done nothing yet.
func New(t *tab.Tab, list []steps.Step) *Script {
	for _, step := range list {
		if step.Secret {
			t.Scrubber.AddPassword(step.Text)
		}
	}
	return &Script{Tab: t, Steps: list, Stored: withTextMasked(list), Wait: func(ms float64) error { return t.Clock.Pass(ms, clock.Patient) }}
}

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

// Explain says of an error which step met it.
func (s *Script) Explain(index int, err error) error {
	kind, subject := steps.Action(s.Stored[index])
	return fmt.Errorf("step %d (%s %s): %w", index+1, kind, subject, err)
}

// Run performs the steps from one index on, and reads nothing. It calls arrived, unless
// that is nil, after each step that led to another document, once that is at rest.
func (s *Script) Run(from int, arrived func(index int) error) error {
	for i := from; i < len(s.Steps); i++ {
		document := s.Documents()
		err := s.Perform(i)
		if err == nil || errors.Is(err, chrome.ErrNavigated) {
			err = s.Clock.AwaitLoad()
		}
		if err == nil && s.Documents() != document {
			if err = s.Clock.Settle(); err == nil && arrived != nil {
				err = arrived(i)
			}
		}
		if err != nil {
			return s.Explain(i, err)
		}
	}
	return nil
}

// Perform does one step, and gives the page a moment to answer.
func (s *Script) Perform(index int) error {
	step := s.Steps[index]
	kind, subject := steps.Action(step)
	action := record.NewAction(format.OriginStep, kind)
	var err error
	switch kind {
	case "wait":
		action.Value = subject
		s.Begin(action)
		return s.Wait(*step.Wait)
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

func (s *Script) press(index int, key string, action format.Action) error {
	secret, err := s.LearnKey(key)
	if err != nil {
		return err
	}
	if s.Stored[index].Press = key; secret {
		s.Stored[index].Press = maskedKey
	}
	action.Value = s.Stored[index].Press
	s.Begin(action)
	return s.Press(key)
}

func (s *Script) performOnElement(index int, step steps.Step, action format.Action) error {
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
		if err == nil && !secret && !step.Secret {
			s.Stored[index].Text = step.Text
		}
		s.Log.Amend(func(a *format.Action) { a.Value = s.Stored[index].Text })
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

func (s *Script) clickElement(element probe.Handle, centre *probe.Aim, step steps.Step) error {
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

func (s *Script) navigateTo(reference string) error {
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

// Await lets real time pass until a selector has a rendered match.
func (s *Script) Await(selector string) error {
	_, err := s.awaitMatches(selector, 1, math.MaxInt, waitForLimit)
	return err
}

// awaitMatches is Await for any number of matches. It returns the first, or None.
func (s *Script) awaitMatches(selector string, least, most int, limit time.Duration) (probe.Handle, error) {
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
