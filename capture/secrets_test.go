package capture_test

import (
	"bytes"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/replay"
)

const checkout = `<style>h1 { font-weight: 700 }</style><h1 id=title>Hello {{user.name}}</h1><input type=hidden name=who value="{{user.name}}">
<label>Card number <input id=a oninput="groups.innerHTML = this.value.match(/..../g).map((g) => '<b>' + g + '</b>').join('')"></label>
<input id=b autocomplete=cc-csc oninput="echo.textContent = echo.title = 'Code ' + this.value"><input id=c name=otp><input id=coupon>
<p id=groups></p><p><span id=echo></span></p>`

func TestTypedSecretsAreNeitherStoredNorPictured(t *testing.T) {
	c := record(t, launch(t), site(t, map[string]string{"/": checkout}).URL, capture.Options{Steps: []capture.Step{
		{Type: "#a", Text: "5555444433331112"}, {Type: "#b", Text: "700"}, {Type: "#coupon", Text: "WINTER"},
		{Click: "#c"}, {Press: "8"}, {Press: "6"},
	}})
	last := c.Visits()[0].Last()
	stored := string(c.Manifest.Options.Steps)
	for n := range last.Document().Descendants() {
		stored += " " + n.Attr("title") + n.Value()
		if n.IsText() {
			stored += n.Text()
		}
	}
	if strings.ContainsAny(stored, "0123456789") || !strings.Contains(stored, `"WINTER"`) || !strings.Contains(stored, "{{user.name}}") {
		t.Errorf("stored: %s", stored)
	}
	if weight := byID(last, "title").Style("font-weight"); weight != "700" {
		t.Errorf("a style that equals a secret became %q", weight)
	}
	var pictured *replay.Snapshot
	for _, s := range c.Visits()[0].Snapshots {
		if s.Pictured {
			pictured = s
		}
	}
	shot, err := pictured.Screenshot()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := jpeg.Decode(bytes.NewReader(shot.Image))
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]bool{"a": true, "b": true, "c": true, "echo": true, "coupon": false} {
		box := byID(pictured, id).ViewportRect()
		if red, _, _, _ := picture.At(int(box.X+box.Width-6), int(box.Y+3)).RGBA(); red < 0x3000 != want {
			t.Errorf("#%s is blacked out: %v", id, !want)
		}
	}
}
