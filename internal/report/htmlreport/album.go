package htmlreport

import (
	"cmp"
	"encoding/base64"
	"image"
	"net/http"
	"slices"

	"github.com/pagereel/pagereel/replay"
)

// These keep the file one that a browser opens at once.
const (
	// Past manyPictures each is made smaller.
	manyPictures = 1000
	// Spare pictures are made while the report has fewer than fewPictures.
	fewPictures = 400
	// mostScreenBytes bounds the whole screenshots that enlarged pictures show.
	mostScreenBytes = 6 << 20
)

// shot is a picture on the page, or why there is none. The outline is drawn by the page, so that it stays sharp.
type shot struct {
	Caption string `json:"caption"`
	Missing string `json:"missing,omitempty"`
	Image   int    `json:"image"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	// Outline and Overhang are x, y, width and height as shares of the picture, or empty.
	Outline  []float64 `json:"outline,omitempty"`
	Overhang []float64 `json:"overhang,omitempty"`
	// OffScreen is true when one side of a change is not in its screenshot.
	OffScreen bool `json:"offScreen,omitempty"`
	// Screen is the screenshot that it was cut from, if the report has room for it.
	Screen *shot `json:"screen,omitempty"`
}

// need says how much the report needs a picture. All but the essential ones are spare.
type need int

const (
	essential need = iota
	otherProfile
	otherPlace
)

// profilesSeen rates the pictures of the places of one fault or change, the first of which stands for it.
type profilesSeen map[string]bool

func (seen profilesSeen) need(profile string) need {
	switch {
	case seen[profile]:
		return otherPlace
	case len(seen) == 0:
		seen[profile] = true
		return essential
	}
	seen[profile] = true
	return otherProfile
}

// album collects the pictures that the page wants and makes them a capture at
// a time, so that each capture is read once and only one is in memory.
type album struct {
	orders []order
	small  bool

	images      []string
	imageID     map[string]int
	screenBytes int
}

type order struct {
	moment
	dir  string
	need need
	into *shot
}

// order returns a shot that develop fills with a moment of the capture in dir. It is nil for no capture, as of a baseline file's finding.
func (a *album) order(dir string, need need, m moment) *shot {
	if dir == "" {
		return nil
	}
	into := &shot{Caption: m.caption, Missing: "The report has no room for this picture."}
	a.orders = append(a.orders, order{m, dir, need, into})
	return into
}

// chosen returns the orders that there is room for, by capture.
func (a *album) chosen() (dirs []string, orders map[string][]order) {
	slices.SortStableFunc(a.orders, func(x, y order) int { return cmp.Compare(x.need, y.need) })
	orders = map[string][]order{}
	for i, o := range a.orders {
		if o.need != essential && i >= fewPictures {
			break
		}
		if orders[o.dir] == nil {
			dirs = append(dirs, o.dir)
		}
		orders[o.dir], a.small = append(orders[o.dir], o), i >= manyPictures
	}
	return dirs, orders
}

// develop makes the ordered pictures. A capture that cannot be read loses its
// pictures and not its findings; the returned texts say so.
func (a *album) develop() (troubles []string) {
	a.imageID = map[string]int{}
	dirs, orders := a.chosen()
	for _, dir := range dirs {
		for _, o := range orders[dir] {
			o.into.Missing = "The capture's screenshots could not be read."
		}
		if err := a.developCapture(dir, orders[dir]); err != nil {
			troubles = append(troubles, "Pictures are missing: "+err.Error())
		}
	}
	return troubles
}

func (a *album) developCapture(dir string, orders []order) error {
	capture, err := replay.Open(dir)
	if err != nil {
		return err
	}
	// Neighbouring orders mostly share a screenshot, so the last one stays decoded.
	var last *replay.Screenshot
	var decoded image.Image
	for _, o := range orders {
		snapshot, rect := o.find(capture)
		scene, err := findScene(snapshot, rect, o.framing)
		if err != nil {
			return err
		}
		if scene.screenshot == nil {
			o.into.Missing = scene.missing
			continue
		}
		if scene.screenshot != last {
			if decoded, err = decode(scene.screenshot.Image); err != nil {
				return err
			}
			last = scene.screenshot
		}
		scene.beside = scene.place(o.beside)
		picture, encoded, err := scene.crop(decoded, o.framing, a.small)
		if err != nil {
			return err
		}
		picture.Caption, picture.Image, picture.Screen = o.caption, a.store(encoded), a.screenOf(scene)
		picture.OffScreen = rect != nil && scene.element.Empty()
		if rect == nil {
			picture.Caption += o.unlocated
		}
		if o.titled && snapshot.Title != "" {
			picture.Caption += ": " + snapshot.Title
		}
		*o.into = picture
	}
	return nil
}

// screenOf is a scene's whole screenshot, or nil. An overhang lies outside it, so only the crop shows that.
func (a *album) screenOf(s scene) *shot {
	if !s.overhang.Empty() {
		return nil
	}
	encoded := s.screenshot.Image
	if _, stored := a.imageID[string(encoded)]; !stored {
		if a.screenBytes+len(encoded) > mostScreenBytes {
			return nil
		}
		a.screenBytes += len(encoded)
	}
	screen := s.shotOf(s.viewport, 1)
	screen.Image = a.store(encoded)
	return &screen
}

func (a *album) store(encoded []byte) int {
	id, stored := a.imageID[string(encoded)]
	if !stored {
		id = len(a.images)
		a.imageID[string(encoded)] = id
		a.images = append(a.images, "data:"+http.DetectContentType(encoded)+";base64,"+base64.StdEncoding.EncodeToString(encoded))
	}
	return id
}
