package scan

import (
	"slices"

	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
)

const (
	maxHovers = 8
	maxLayers = 3
	// Page time for scripts to answer a hover or a focus, and between the two readings of it.
	answerMS  = 50
	restateMS = 250
	// Page time for a click or a turn of the wheel to have its effect.
	effectMS = 400
)

func (s *scanner) hoverControls() error {
	controls, err := s.Reel.ChooseHovers(maxHovers)
	if err != nil || len(controls) == 0 {
		return err
	}
	return s.keepingScroll(func() error {
		for _, control := range controls {
			if err := s.hover(control); err != nil {
				return err
			}
		}
		return s.unhover()
	})
}

// unhover takes the pointer off the page, so that later views show it at rest.
func (s *scanner) unhover() error {
	s.begin("unhover", format.None, "")
	return s.MoveMouseAway()
}

func (s *scanner) hover(control probe.Handle) error {
	s.begin("hover", control, "")
	aim, err := s.Reel.AimAt(control)
	if err != nil {
		return err
	}
	if aim == nil || !aim.Clear {
		s.skip("the pointer cannot reach it")
		return nil
	}
	if err := s.MoveMouse(aim.X, aim.Y); err != nil {
		return err
	}
	return s.study(tab.View{Reason: format.ReasonHover, Target: control}, restateMS)
}

// study reads one element twice. Pictures cost more than the readings, so one
// is only taken when the element looks hidden or unreadable.
func (s *scanner) study(view tab.View, apartMS float64) error {
	if _, err := s.readAfter(answerMS, view); err != nil {
		return err
	}
	if s.TargetLooksLost() {
		if err := s.PictureSnapshot(); err != nil {
			return err
		}
	}
	_, err := s.readAfter(apartMS, view.Again())
	return err
}

// clickLayer clicks a see-through layer that lies over a control in the latest view, and again if it is still there.
func (s *scanner) clickLayer() error {
	clicked := probe.Handle(format.None)
	for range 2 {
		found, err := s.Reel.ChooseLayer()
		if err != nil || found == nil {
			return err
		}
		if clicked == format.None && len(s.layers) < maxLayers && !slices.Contains(s.layers, found.Layer) {
			clicked, s.layers = found.Layer, append(s.layers, found.Layer)
		}
		if found.Layer != clicked {
			return nil
		}
		s.begin("click", found.Layer, "")
		if err := s.click(found.X, found.Y); err != nil {
			return err
		}
		if _, err := s.readAfter(effectMS, tab.WholeView(format.ReasonClick)); err != nil {
			return err
		}
	}
	return s.PictureSnapshot()
}
