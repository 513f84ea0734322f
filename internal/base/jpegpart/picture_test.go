package jpegpart

import (
	"archive/zip"
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"testing"

	"github.com/pagereel/pagereel/replay"
)

func noise(random *rand.Rand, width, height int) image.Image {
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	var shade color.RGBA
	for i := range width * height {
		if random.IntN(9) == 0 {
			shade = color.RGBA{uint8(random.Int()), uint8(random.Int()), uint8(random.Int()), 255}
		}
		canvas.Set(i%width, i/width, shade)
	}
	return canvas
}

func encoded(t testing.TB, canvas image.Image, quality int) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, canvas, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// matchesWhole checks random parts, and returns how many of them were cut out.
func matchesWhole(t *testing.T, random *rand.Rand, file []byte) (cut int) {
	t.Helper()
	whole, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := Open(file)
	if err != nil {
		t.Fatal(err)
	}
	size := whole.Bounds().Size()
	for range 20 {
		x, y := random.IntN(size.X), random.IntN(size.Y)
		area := image.Rect(x, y, x+1+random.IntN(90), y+1+random.IntN(40)).Intersect(whole.Bounds())
		part, err := picture.Decode(area)
		if err != nil {
			t.Fatal(err)
		}
		for i := range area.Dx() * area.Dy() {
			if x, y := area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx(); part.At(x, y) != whole.At(x, y) {
				t.Fatalf("at %d,%d of %v the part has %v and the whole %v", x, y, area, part.At(x, y), whole.At(x, y))
			}
		}
		if part.Bounds() != whole.Bounds() {
			cut++
		}
	}
	return cut
}

func TestAPartHasThePixelsOfTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, quality := range []int{1, 50, 100} {
		if matchesWhole(t, random, encoded(t, noise(random, 333, 215), quality)) == 0 {
			t.Errorf("nothing was cut at quality %d", quality)
		}
	}
}

func TestChromiumsScreenshotsAreCut(t *testing.T) {
	archive, err := zip.OpenReader("../../../checks/thememismatch/testdata/page.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	capture, err := replay.OpenFS(archive, "page")
	if err != nil {
		t.Fatal(err)
	}
	shots, err := capture.Screenshots()
	if err != nil || len(shots) == 0 {
		t.Fatal("no screenshot: ", err)
	}
	if matchesWhole(t, rand.New(rand.NewPCG(3, 4)), shots[0].Image) == 0 {
		t.Error("it was decoded whole")
	}
}

func TestOtherKindsAreDecodedWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var lossless bytes.Buffer
	if err := png.Encode(&lossless, noise(random, 100, 70)); err != nil {
		t.Fatal(err)
	}
	for _, file := range [][]byte{lossless.Bytes(), encoded(t, image.NewGray(image.Rect(0, 0, 100, 70)), 50)} {
		if cut := matchesWhole(t, random, file); cut > 0 {
			t.Errorf("%d parts were cut", cut)
		}
	}
}

func TestAPictureThatEndsEarlyIsAnError(t *testing.T) {
	file := encoded(t, noise(rand.New(rand.NewPCG(7, 8)), 200, 200), 50)
	picture, err := Open(file[:len(file)/2])
	if err != nil {
		t.Fatal(err)
	}
	if _, err := picture.Decode(image.Rect(0, 190, 10, 200)); err == nil {
		t.Error("no error")
	}
}

func TestDamageNeverPanics(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	file := encoded(t, noise(random, 70, 50), 50)
	failed := 0
	for range 4000 {
		damaged := bytes.Clone(file)
		damaged[random.IntN(len(file))] = byte(random.Int())
		picture, err := Open(damaged)
		if err == nil && picture.Bounds().Dx()*picture.Bounds().Dy() < 1<<16 {
			_, err = picture.Decode(image.Rect(40, 30, 50, 40))
		}
		if err != nil {
			failed++
		}
	}
	if failed == 0 {
		t.Error("no damage was noticed")
	}
}
