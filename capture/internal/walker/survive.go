package walker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/walk"
)

// A walk ends once its page has died this many times, since each hang costs a command's whole time limit.
const maxDeaths = 8

const endedWhileTrying = "the walk ended while trying it"

var errDiedTwice = errors.New("twice in a row")

// isDeath tells the end of a page, which another can replace, from the end of the walk.
func isDeath(ended error) bool {
	deaths := []error{chrome.ErrCrashed, chrome.ErrUnresponsive, chrome.ErrBrowserGone, chrome.ErrClosed}
	return slices.ContainsFunc(deaths, func(death error) bool { return errors.Is(ended, death) })
}

// surviving does some work, and once more in a new page if the page dies under it.
// After errDiedTwice there is a page to go on with; any other error ends the walk.
func (d *driver) surviving(work func() error) error {
	for again := false; ; again = true {
		err := work()
		ended := d.browser.Status().ended
		if err == nil || !isDeath(ended) {
			return err
		}
		d.deaths++
		if d.deaths > maxDeaths || d.browser.Replace() != nil {
			return err
		}
		d.at = d.at.afterDeath()
		if again {
			return fmt.Errorf("%w, %w", ended, errDiedTwice)
		}
	}
}

// survivingOrSkipping is surviving for work that the walk can do without.
func (d *driver) survivingOrSkipping(work func() error) error {
	if err := d.surviving(work); !errors.Is(err, errDiedTwice) {
		return err
	}
	return nil
}

// giveUp records that a control could not be tried, and returns the error if it ends the walk.
func (d *driver) giveUp(target *walk.Target, err error) error {
	step := target.Step
	if errors.Is(err, errDiedTwice) {
		step.Skipped, step.Detail = walk.SkipPageDied, err.Error()
		d.addTry(target, step)
		return nil
	}
	step.Skipped, step.Detail = walk.SkipNotReached, endedWhileTrying
	d.addTry(target, step)
	return err
}
