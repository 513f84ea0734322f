package walker

import (
	"github.com/pagereel/pagereel/capture/internal/script"
	"github.com/pagereel/pagereel/internal/recording/steps"
	"github.com/pagereel/pagereel/internal/walk"
)

// leadIn is the user's steps to where a walk starts. Those up to the last that loads a page run once, and
// what they leave in the browser is kept, as a sign-in is. The rest run after each load of that page.
type leadIn struct {
	script  *script.Script
	address string
	// from is the first step that is repeated.
	from int
}

// leadIn performs the steps for the first time, and returns the address at which the walk starts.
func (c *chromium) leadIn(list []steps.Step) (entry string, err error) {
	if len(list) == 0 {
		return c.Target(), nil
	}
	lead := &leadIn{script: script.New(c.Tab, list), address: c.Target()}
	if err := inTurn(lead.script.Open, c.KeepStorage); err != nil {
		return "", err
	}
	err = lead.script.Run(0, func(index int) error {
		lead.address, lead.from, c.signedIn = c.URL(), index+1, true
		return c.KeepStorage()
	})
	if err != nil {
		return "", err
	}
	c.lead = lead
	return lead.address, c.Forget(walk.Origin(lead.address))
}

func (l *leadIn) repeat() error {
	if l.from == len(l.script.Steps) {
		return nil
	}
	if err := l.script.Clock.Settle(); err != nil {
		return err
	}
	return l.script.Run(l.from, nil)
}
