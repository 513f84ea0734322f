package script

import (
	"errors"
	"fmt"
	"time"

	"github.com/pagereel/pagereel/internal/walk"
)

// answerLimit is how long the form may stay once the page is at rest.
const answerLimit = 2 * time.Second

// Open loads the tab's target, and lets it come to rest.
func (s *Script) Open() error {
	if err := s.Navigate(s.Target()); err != nil {
		return fmt.Errorf("%s: %w", walk.Origin(s.Target()), err)
	}
	return s.Clock.Settle()
}

// SignIn opens the target, performs the steps, and sees that they got past the form.
func (s *Script) SignIn() error {
	if err := s.Open(); err != nil {
		return err
	}
	if err := s.Run(0, nil); err != nil {
		return err
	}
	if err := s.Clock.Settle(); err != nil {
		return err
	}
	// Steps that end by waiting for something have their own proof.
	if len(s.Steps) == 0 || s.Steps[len(s.Steps)-1].WaitFor == "" {
		if _, err := s.awaitMatches("input[type=password i]", 0, 0, answerLimit); err != nil && s.Session.Err() == nil {
			return errors.New("the steps did not sign in, so nothing was saved: " + walk.Route(s.URL()) +
				" still asks for a password. If that is as it should be, end the steps with a waitFor")
		}
	}
	if err := s.CheckDocument(); err != nil {
		return fmt.Errorf("the steps did not sign in, so nothing was saved: %w", err)
	}
	return s.Session.Err()
}
