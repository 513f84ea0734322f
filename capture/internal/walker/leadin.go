package walker

import (
	"slices"

	"github.com/chromedp/cdproto/network"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/script"
	"github.com/pagereel/pagereel/internal/recording/session"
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
	// cookies are those that were there before it.
	cookies []session.Cookie
}

// leadIn performs the steps for the first time, and returns the address at which the walk starts.
func (c *chromium) leadIn(list []steps.Step) (entry string, err error) {
	if len(list) == 0 {
		return c.Target(), nil
	}
	lead := &leadIn{script: script.New(c.Tab, list), address: c.Target()}
	keep := func() (err error) {
		if lead.cookies, err = c.Session.Cookies(); err != nil {
			return err
		}
		return c.KeepStorage()
	}
	if err := inTurn(lead.script.Open, keep); err != nil {
		return "", err
	}
	err = lead.script.Run(0, func(index int) error {
		lead.address, lead.from, c.signedIn = c.URL(), index+1, true
		return keep()
	})
	if err != nil {
		return "", err
	}
	c.lead = lead
	return lead.address, c.Forget(walk.Origin(lead.address))
}

// dropNewCookies lets the repeated steps meet the page that they first met. The other cookies stay as they are, since the server may have renewed them.
func (l *leadIn) dropNewCookies() error {
	if l.from == len(l.script.Steps) {
		return nil
	}
	cookies, err := l.script.Session.Cookies()
	for _, cookie := range cookies {
		if err == nil && !slices.ContainsFunc(l.cookies, func(kept session.Cookie) bool { return kept.Name == cookie.Name }) {
			err = chrome.Do(l.script.Session, network.DeleteCookies, network.DeleteCookiesParams{Name: cookie.Name, Domain: cookie.Domain, Path: cookie.Path})
		}
	}
	return err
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
