package walker

import (
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/walk"
)

// A handler that runs this long is stopped, so that the rest of the app can still be walked.
const handlerLimit = 10 * time.Second

// chromium is the real browser: a tab that has the walker's probe.
type chromium struct {
	*tab.Tab
	probe.Walker
	// declared holds the selectors of --field, and only that of --only.
	declared []string
	only     string
	// lead is nil for a walk with no steps.
	lead *leadIn
	// signedIn says that cookies and storage may hold the user's sign-in, and kept is that storage.
	signedIn bool
	kept     probe.Storage
	blank    bool
	// views finds a view by the probe's digest of the page.
	views map[string]int32
	// described gives the id of each control that the probe has sent, by its number.
	described []int32
	// looked is when the screen was last read, unless there was input since.
	looked instant
}

func newChromium(t *tab.Tab, settings *walk.Settings) *chromium {
	c := &chromium{
		Tab: t, Walker: probe.Walker{World: t.World()},
		declared: []string{}, only: settings.Only, signedIn: settings.StorageState != "", views: map[string]int32{},
	}
	for _, field := range settings.Fields {
		c.declared = append(c.declared, field.Selector)
	}
	return c
}

func (c *chromium) Status() status {
	return status{document: c.Documents(), stalled: c.Stalled(), holding: c.Holding(), blank: c.blank, ended: c.Session.Err()}
}

func (c *chromium) Navigate(address string) error {
	c.blank = false
	if err := c.Tab.Navigate(address); err != nil {
		return err
	}
	c.Clock.MeasureLead()
	if c.lead != nil && address == c.lead.address {
		return c.lead.repeat()
	}
	return nil
}

func (c *chromium) Replace() error {
	c.blank = true
	return c.Tab.Replace()
}

func (c *chromium) KeepStorage() (err error) {
	if c.signedIn && c.lead == nil {
		c.kept, err = c.ReadStorage()
	}
	return err
}

func (c *chromium) Forget(databasesOf string) error {
	if !c.blank {
		if err := c.LeavePage(c.kept); err != nil {
			return err
		}
	}
	if !c.signedIn {
		if err := c.clearCookiesAndDatabases(databasesOf); err != nil {
			return err
		}
	} else if c.lead != nil {
		if err := c.lead.dropNewCookies(); err != nil {
			return err
		}
	}
	return c.CollectGarbage()
}

func (c *chromium) clearCookiesAndDatabases(origin string) error {
	if err := chrome.Do(c.Session, network.ClearBrowserCookies, cdp.Empty{}); err != nil || origin == "" {
		return err
	}
	return chrome.Do(c.Session, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: "indexeddb"})
}

func (c *chromium) Begin(kind, selector, value string) int32 {
	if kind != "idle" {
		c.stir()
	}
	action := record.NewAction(format.OriginWalk, kind)
	action.Selector, action.Value = selector, value
	return c.Tab.Begin(action)
}

func (c *chromium) Supervise(expected intent, give func() error) error {
	watchdog := time.AfterFunc(handlerLimit, func() {
		c.Log.AddEvent(record.NewEvent(format.EventException, "", "hang: a script ran for "+handlerLimit.String()+" and was stopped"), 0)
		_ = chrome.Do(c.Session, runtime.TerminateExecution, cdp.Empty{})
	})
	defer watchdog.Stop()
	if expected.mayHarm {
		c.ExpectHarm()
	}
	if expected.signsIn {
		c.ExpectSignIn()
	}
	// The answer to LogEvents comes after every event that the input itself raised.
	input := func() error { return inTurn(give, c.LogEvents) }
	if expected.movesPointer {
		return input()
	}
	return c.Clock.Standing(input)
}

// ClickInPlace begins with a touch on a touch screen, where a page that cancels the touch gets no click.
func (c *chromium) ClickInPlace(x, y float64) error {
	if c.Touches() {
		if clicks, err := c.Touch(x, y); err != nil || !clicks {
			return err
		}
	}
	return c.Tab.ClickInPlace(x, y)
}

func (c *chromium) MoveMouseAway() error {
	c.stir()
	return c.Tab.MoveMouseAway()
}

func (c *chromium) Fill(value string, secret bool) error {
	if secret {
		c.Scrubber.AddPassword(value)
	}
	if mustType, err := c.Prepare(value); err != nil || !mustType {
		return err
	}
	if err := c.InsertText(value); err != nil {
		return err
	}
	// Some pages listen for keys and not for input.
	return c.Press("End")
}

func (c *chromium) Choose(option string) error { return c.Walker.Choose(option) }

func (c *chromium) DrawFrame() error {
	_, err := c.Tick(true)
	return err
}
