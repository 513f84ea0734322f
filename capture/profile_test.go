package capture_test

import (
	"bytes"
	"image/jpeg"
	"net/http"
	"slices"
	"testing"

	"github.com/pagereel/pagereel/capture"
)

func TestAProfileIsTheSameDeviceOnEveryMachine(t *testing.T) {
	t.Setenv("TZ", "Asia/Tokyo")
	t.Setenv("LANG", "de_DE.UTF-8")
	browser := launch(t)
	for _, c := range []struct{ profile, language, want, picture, hint string }{
		{"phone-light", "", "3 true en-US en-US UTC", "GET /3.png", "?1"},
		{"desktop-light", "fr-CH, fr;q=0.9", "1 false fr-CH fr-CH UTC", "GET /1.png", "?0"},
	} {
		app := newApp(t, map[string]string{"/": `<!doctype html><meta name=viewport content="width=device-width"><img srcset="/1.png, /3.png 3x"><p id=o></p>
		<script>const {locale, timeZone} = Intl.DateTimeFormat().resolvedOptions();
		o.title = [devicePixelRatio, navigator.userAgentData.mobile, navigator.language, locale, timeZone].join(" "); fetch("/hint")</script>`})
		app.mux.HandleFunc("/hint", func(_ http.ResponseWriter, r *http.Request) { app.hear(r.Header.Get("Sec-CH-UA-Mobile")) })
		options := capture.Options{Profile: c.profile}
		if c.language != "" {
			options.Headers = map[string]string{"accept-language": c.language}
		}
		recorded := record(t, browser, app.URL, options)
		if got := byID(recorded.Snapshot(0), "o").Attr("title"); got != c.want {
			t.Errorf("%s: the page saw %q, want %q", c.profile, got, c.want)
		}
		if heard := app.requests(); !slices.Contains(heard, c.picture) || !slices.Contains(heard, c.hint) {
			t.Errorf("%s: the server heard %q", c.profile, heard)
		}
	}
}

func TestAPhonesPicturesAreInCSSPixels(t *testing.T) {
	browser := launch(t)
	for _, width := range []string{"100%", "780px"} {
		server := site(t, map[string]string{"/": `<!doctype html><meta name=viewport content="width=device-width"><body style="margin:0;width:` + width + `">
		<div style="height:2000px">Top</div><div style="height:2000px;background:linear-gradient(90deg,red 50%,blue 50%)">Bottom</div>
		<script>onresize = () => { if (scrollY) document.body.remove() }</script>`})
		shots, err := record(t, browser, server.URL, capture.Options{Profile: "phone-light"}).Screenshots()
		if err != nil {
			t.Fatal(err)
		}
		picture, err := jpeg.Decode(bytes.NewReader(shots[len(shots)-1].Image))
		if err != nil {
			t.Fatal(err)
		}
		red, _, _, _ := picture.At(185, 800).RGBA()
		_, _, blue, _ := picture.At(205, 40).RGBA()
		_, green, _, _ := picture.At(385, 840).RGBA()
		if size := picture.Bounds().Size(); size.X != 390 || size.Y != 844 || min(red, blue) < 0xd000 || green > 0x3000 {
			t.Errorf("width %s: the last picture is %v, with red %x, blue %x and green %x", width, size, red, blue, green)
		}
	}
}
