package scan

import (
	"fmt"

	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
)

const (
	maxScrollers = 2
	wheelPixels  = 120
	// Page time for lazy content to come in after a scroll, and between the readings of a screen.
	revealMS  = 500
	persistMS = 1000
)

// keepingScroll puts the page back where it was after doing something that may scroll it.
func (s *scanner) keepingScroll(do func() error) error {
	if err := s.Reel.RememberScroll(); err != nil {
		return err
	}
	if err := do(); err != nil {
		return err
	}
	s.begin("scroll", format.None, "back")
	if err := s.Reel.RestoreScroll(); err != nil {
		return err
	}
	// The page's answer to that scroll must not be logged under the next action.
	_, err := s.Tick(false)
	return err
}

// tryWheel turns the wheel as a visitor would, and again if the page stayed where it was.
func (s *scanner) tryWheel() error {
	start, err := s.Reel.ExtentOf(format.None)
	if err != nil {
		return err
	}
	view, delta := s.Pages.Last(), float64(wheelPixels)
	x, y := float64(view.InnerWidth)/2, float64(view.InnerHeight)/2
	if start.Top > 0 && start.Top >= start.Max {
		delta = -delta
	}
	return s.keepingScroll(func() error {
		for range 2 {
			s.begin("wheel", format.None, fmt.Sprint(delta))
			if err := s.Wheel(x, y, delta); err != nil {
				return err
			}
			inVain, err := s.Reel.WheelWasInVain(start.Top)
			if err != nil {
				return err
			}
			if !inVain {
				break
			}
			if _, err := s.readAfter(effectMS, tab.WholeView(format.ReasonWheel)); err != nil {
				return err
			}
		}
		return s.unhover()
	})
}

// readScreens reads the page and its main inner scrollers below the fold.
func (s *scanner) readScreens() error {
	scrollers, err := s.Reel.ChooseScrollers(maxScrollers)
	if err != nil {
		return err
	}
	return s.keepingScroll(func() error {
		for _, scroller := range append(scrollers, format.None) {
			if err := s.readDown(scroller); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *scanner) readDown(scroller probe.Handle) error {
	e, err := s.Reel.ExtentOf(scroller)
	if err != nil || e.Max < 1 {
		return err
	}
	if e.Locked {
		s.begin("scroll", scroller, "")
		s.skip("the page does not let a visitor scroll")
		return nil
	}
	// Screens overlap a little, so that what a sticky header hides in one shows in the next.
	stride, first := e.Height*0.9, 1
	if e.Top > 0 {
		first = 0
	}
	for screen := first; screen < s.plan.Screens && float64(screen)*stride < e.Max; screen++ {
		if err := s.readScreen(scroller, float64(screen)*stride, format.ReasonScroll); err != nil {
			return err
		}
	}
	if e, err = s.Reel.ExtentOf(scroller); err != nil {
		return err
	}
	return s.readScreen(scroller, e.Max+e.Height, format.ReasonEnd)
}

func (s *scanner) readScreen(scroller probe.Handle, top float64, reason string) error {
	s.begin("scroll", scroller, fmt.Sprintf("%.0f", top))
	if err := s.Reel.ScrollTo(scroller, top); err != nil {
		return err
	}
	// Scroll events and intersection observers wait for a frame.
	if _, err := s.Tick(true); err != nil {
		return err
	}
	if _, err := s.readAfter(revealMS, tab.WholeView(reason)); err != nil {
		return err
	}
	if err := s.PictureSnapshot(); err != nil {
		return err
	}
	if _, err := s.readAfter(persistMS, tab.WholeView(format.ReasonReread)); err != nil {
		return err
	}
	if reason == format.ReasonEnd {
		if _, err := s.readAfter(persistMS, tab.WholeView(format.ReasonReread)); err != nil {
			return err
		}
	}
	if s.plan.Brief {
		return nil
	}
	return s.clickLayer()
}
