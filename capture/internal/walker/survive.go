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

var errDiedTwice = errors.New("twice in a row")

// surviving does some work, and once more in a new page if the page dies under it.
// After errDiedTwice there is a page to go on with; any other error ends the walk.
func (d *driver) surviving(work func() error) error {
	for again := false; ; again = true {
		err := work()
		death := d.Session.Err()
		isDeath := func(kind error) bool { return errors.Is(death, kind) }
		if err == nil || !slices.ContainsFunc([]error{chrome.ErrCrashed, chrome.ErrUnresponsive, chrome.ErrBrowserGone, chrome.ErrClosed}, isDeath) {
			return err
		}
		if d.deaths++; d.deaths > maxDeaths || d.Replace() != nil {
			return err
		}
		d.blank, d.parked, d.place, d.behind = true, false, nil, nil
		if again {
			return fmt.Errorf("%w, %w", death, errDiedTwice)
		}
	}
}

// giveUp records that a control could not be tried, and returns the error if it ends the walk.
func (d *driver) giveUp(target *walk.Target, err error) error {
	step := target.Step
	step.Skipped, step.Detail = walk.SkipNotReached, "the walk ended while trying it"
	if errors.Is(err, errDiedTwice) {
		step.Skipped, step.Detail, err = walk.SkipPageDied, err.Error(), nil
	}
	d.record(target, step)
	return err
}
