package tab

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"math"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"golang.org/x/image/draw"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/web/colour"
)

const pictureQuality = 50

// TargetLooksLost reports whether the latest snapshot's target seems covered or
// faint. It only decides whether a picture is worth its cost.
func (t *Tab) TargetLooksLost() bool {
	const faint = 2
	for _, layers := range t.targetLook.Colours {
		background := colour.RGBA{R: 255, G: 255, B: 255, A: 1}
		for _, layer := range slices.Backward(layers[1:]) {
			above, _ := colour.Parse(layer)
			background = above.Over(background)
		}
		if text, ok := colour.Parse(layers[0]); ok && colour.Contrast(text, background) < faint {
			return true
		}
	}
	return t.targetLook.Covered
}

// PictureSnapshot stores a picture of the latest snapshot, which must be of the page as it is now.
func (t *Tab) PictureSnapshot() error {
	last := t.Pages.Last()
	if last.Pictured {
		return nil
	}
	stored := len(t.Pages.Screenshots)
	err := t.picture(last.ID)
	last.Pictured = len(t.Pages.Screenshots) > stored
	return err
}

// Screenshot stores a picture of the viewport under the latest action. It is
// left out when there are selectors to redact, since only a snapshot locates them.
func (t *Tab) Screenshot() error {
	if len(t.options.Redact) > 0 {
		return nil
	}
	return t.picture(format.None)
}

func (t *Tab) picture(snapshot int32) error {
	shot, err := t.captureScreen()
	if err != nil {
		if err = t.orNavigated(err); t.Session.Err() != nil || errors.Is(err, chrome.ErrNavigated) {
			return err
		}
		t.Mark(format.EvidenceScreenshots, format.Truncated, err.Error())
		return nil
	}
	t.Pages.Screenshots = append(t.Pages.Screenshots, format.Screenshot{Snapshot: snapshot, Action: t.Log.Now().Action, MIME: "image/jpeg", Image: shot})
	return nil
}

// captureScreen returns a JPEG of the viewport, with what is redacted blacked out.
func (t *Tab) captureScreen() ([]byte, error) {
	if t.Session.Borrowed() && t.exceedsScreen(t.Pages.Last()) {
		return nil, errors.New("the page is wider than the phone's screen, and a borrowed page is not zoomed out for a picture")
	}
	clip, err := t.screenInCSSPixels()
	if err != nil {
		return nil, err
	}
	shot, err := t.askScreen(clip)
	if err == nil && t.Session.Borrowed() {
		shot.Data, err = shrink(shot.Data, t.options.Profile)
	}
	if err != nil || len(t.redacted) == 0 {
		return shot.Data, err
	}
	return blackOut(shot.Data, t.redacted, t.Pages.Last())
}

func screenshotOf(clip *page.Viewport) page.CaptureScreenshotParams {
	return page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatJpeg, Quality: new(int64(pictureQuality)), OptimizeForSpeed: new(true), Clip: clip}
}

// screenInCSSPixels is the clip that pictures a dense screen at a pixel ratio of 1, for a ninth of a phone's pixels.
// Other screens need none, and a borrowed one gets none, since a clip would reset its driver's emulation.
func (t *Tab) screenInCSSPixels() (*page.Viewport, error) {
	p := t.options.Profile
	if p.PixelRatio <= 1 || t.Session.Borrowed() {
		return nil, nil
	}
	metrics, err := chrome.Call(t.Session, page.GetLayoutMetrics, cdp.Empty{})
	if err != nil {
		return nil, err
	}
	seen := metrics.CSSVisualViewport
	return &page.Viewport{
		X: seen.PageX, Y: seen.PageY, Scale: seen.Scale / float64(p.PixelRatio),
		Width: math.Ceil(float64(p.Width) / seen.Scale), Height: math.Ceil(float64(p.Height) / seen.Scale),
	}, nil
}

// shrink brings the picture of a dense screen to one pixel for each CSS pixel.
func shrink(picture []byte, screen format.Profile) ([]byte, error) {
	if size, err := jpeg.DecodeConfig(bytes.NewReader(picture)); err != nil || size.Width <= screen.Width+1 {
		return picture, err
	}
	source, err := jpeg.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(image.Rect(0, 0, screen.Width, screen.Height))
	draw.BiLinear.Scale(canvas, canvas.Rect, source, source.Bounds(), draw.Src, nil)
	return encode(canvas)
}

func encode(canvas image.Image) ([]byte, error) {
	var picture bytes.Buffer
	err := jpeg.Encode(&picture, canvas, &jpeg.Options{Quality: pictureQuality})
	return picture.Bytes(), err
}

func blackOut(picture []byte, boxes []format.Box, view *format.Snapshot) ([]byte, error) {
	source, err := jpeg.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(source.Bounds())
	draw.Draw(canvas, canvas.Rect, source, image.Point{}, draw.Src)
	scale := float64(canvas.Rect.Dx()) / float64(view.InnerWidth)
	pixel := func(v float32) int { return int(math.Round(float64(v) * scale)) }
	for _, b := range boxes {
		x, y := b.X-view.ScrollX, b.Y-view.ScrollY
		draw.Draw(canvas, image.Rect(pixel(x), pixel(y), pixel(x+b.Width), pixel(y+b.Height)).Inset(-2), image.Black, image.Point{}, draw.Src)
	}
	return encode(canvas)
}
