package htmlreport

import (
	"encoding/base64"
	"image"

	"github.com/pagereel/pagereel/replay"
)

// shot is a picture on the page. The outline is drawn by the page, so that it stays sharp.
type shot struct {
	Image   int    `json:"image"`
	Caption string `json:"caption"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	// Outline is x, y, width and height as shares of the picture, or empty.
	Outline []float64 `json:"outline"`
	// Misses is true when what was to be outlined is not in the screenshot.
	Misses bool `json:"misses,omitempty"`
}

// album collects the pictures that the page wants and makes them a capture at
// a time, so that each capture is read once and only one is in memory.
type album struct {
	captures []string
	orders   map[string][]order
	total    int

	images  []string
	imageID map[string]int
}

type order struct {
	moment
	framing framing
	into    *[]shot
}

// order returns a list that develop fills with those moments of the capture in dir that were recorded.
func (a *album) order(dir string, framing framing, moments ...moment) *[]shot {
	if a.orders == nil {
		a.orders, a.imageID = map[string][]order{}, map[string]int{}
	}
	into := &[]shot{}
	if dir == "" {
		// A finding of a baseline file has no capture.
		return into
	}
	for _, m := range moments {
		if a.orders[dir] == nil {
			a.captures = append(a.captures, dir)
		}
		a.orders[dir] = append(a.orders[dir], order{m, framing, into})
		a.total++
	}
	return into
}

// develop makes every ordered picture. A capture that cannot be read loses its
// pictures and not its findings; the returned texts say so.
func (a *album) develop() (troubles []string) {
	for _, dir := range a.captures {
		if err := a.developCapture(dir); err != nil {
			troubles = append(troubles, "Pictures are missing: "+err.Error())
		}
	}
	return troubles
}

func (a *album) developCapture(dir string) error {
	capture, err := replay.Open(dir)
	if err != nil {
		return err
	}
	// Neighbouring orders mostly share a screenshot, so the last one stays decoded.
	var last *replay.Screenshot
	var decoded image.Image
	for _, o := range a.orders[dir] {
		snapshot, rect := o.find(capture)
		if snapshot == nil {
			continue
		}
		scene, err := findScene(snapshot, rect)
		if err != nil {
			return err
		}
		if scene.screenshot == nil {
			continue
		}
		if scene.screenshot != last {
			if decoded, err = decode(scene.screenshot.Image); err != nil {
				return err
			}
			last = scene.screenshot
		}
		scene.beside = scene.place(o.beside)
		picture, encoded, err := scene.crop(decoded, o.framing, a.total > manyPictures)
		if err != nil {
			return err
		}
		picture.Caption, picture.Image, picture.Misses = o.caption, a.store(encoded), rect != nil && scene.element.Empty()
		*o.into = append(*o.into, picture)
	}
	return nil
}

// Past this many pictures each is made smaller, to keep the file one that a browser opens at once.
const manyPictures = 1000

func (a *album) store(jpeg []byte) int {
	uri := "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(jpeg)
	if _, stored := a.imageID[uri]; !stored {
		a.imageID[uri] = len(a.images)
		a.images = append(a.images, uri)
	}
	return a.imageID[uri]
}
