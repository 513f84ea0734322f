package photo

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"
)

// albumWith is one black screen with a grey patch, of a page that has further stops.
func albumWith(t *testing.T, patch image.Rectangle, grey uint8, further ...string) Album {
	screen := image.NewGray(image.Rect(0, 0, 200, 200))
	draw.Draw(screen, patch, image.NewUniform(color.Gray{grey}), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, screen); err != nil {
		t.Fatal(err)
	}
	return Album{Stops: append([]string{"top"}, further...), Screens: map[string][]byte{"top": file.Bytes()}}
}

func TestVerdicts(t *testing.T) {
	clock, word, whole := image.Rect(20, 20, 30, 30), image.Rect(100, 100, 111, 101), image.Rect(0, 0, 200, 200)
	blank, long := albumWith(t, word, 0), albumWith(t, word, 0, "below")
	for name, c := range map[string]struct {
		usual, again, changed Album
		want                  string
	}{
		"11 pixels by 9 levels":       {blank, blank, albumWith(t, word, 9), Visible},
		"10 pixels":                   {blank, blank, albumWith(t, image.Rect(0, 0, 10, 1), 255), Invisible},
		"all by 8 levels":             {blank, blank, albumWith(t, whole, 8), Invisible},
		"a clock that grew":           {blank, albumWith(t, clock, 255), albumWith(t, clock.Inset(-6), 99), Invisible},
		"beside a clock":              {blank, albumWith(t, clock, 255), albumWith(t, word, 99), Visible},
		"a restless page":             {blank, albumWith(t, whole, 255), albumWith(t, word, 99), Unjudged},
		"a page of two lengths":       {blank, long, albumWith(t, word, 99), Unjudged},
		"a new place to scroll to":    {blank, blank, long, Unjudged},
		"the same as far as pictured": {long, long, long, Unjudged},
		"changed as far as pictured":  {long, long, albumWith(t, word, 99, "below"), Visible},
	} {
		judge, err := NewJudge(c.usual, c.again)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := judge.Verdict(c.changed, func() (Album, error) { return c.changed, nil }); err != nil || got.Looks != c.want {
			t.Errorf("%s: got %+v, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestASmallDifferenceMustShowInEveryLoad(t *testing.T) {
	small, large := albumWith(t, image.Rect(0, 0, 18, 11), 99), albumWith(t, image.Rect(0, 0, 50, 50), 99)
	blank := albumWith(t, image.Rectangle{}, 0)
	judge, err := NewJudge(blank, blank)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		loads []Album
		want  string
	}{
		"once":            {[]Album{small, blank}, Invisible},
		"twice":           {[]Album{small, small, blank}, Invisible},
		"three times":     {[]Album{small, small, small}, Visible},
		"large":           {[]Album{large}, Visible},
		"a load is empty": {[]Album{small, {}}, Unjudged},
	} {
		made := 0
		got, err := judge.Verdict(c.loads[0], func() (Album, error) {
			made++
			return c.loads[made], nil
		})
		if err != nil || got.Looks != c.want || made != len(c.loads)-1 {
			t.Errorf("%s: got %+v, %v after %d further loads", name, got, err, made)
		}
	}
}
