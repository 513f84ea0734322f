package tab

import (
	"github.com/chromedp/cdproto/page"

	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/recording/onlooker"
)

// ForOnlooker is the tab as an onlooker may use it, after Finish.
func (t *Tab) ForOnlooker() onlooker.Page { return watched{t} }

type watched struct{ tab *Tab }

func (w watched) Call(function string, result any, args ...any) error {
	return probe.CallFurther(w.tab.World(), function, result, args...)
}

func (w watched) Photograph() ([]byte, error) {
	clip, err := w.tab.screenInCSSPixels()
	if err != nil {
		return nil, err
	}
	shot, err := callDrawing(w.tab, page.CaptureScreenshot, page.CaptureScreenshotParams{
		Format: page.CaptureScreenshotFormatPng, OptimizeForSpeed: new(true), Clip: clip,
	})
	return shot.Data, err
}
