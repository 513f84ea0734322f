package main

import (
	"archive/zip"
	"log"
	"os"
	"testing"

	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, imageBlurry) }

func TestScale(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "photos"), imageBlurry, "#blown-up", "scale", 2.9, 3)
}

func Example() {
	folder, err := os.MkdirTemp("", "capture")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	archive, err := zip.OpenReader("testdata/photos.zip")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	if err := os.CopyFS(folder, archive); err != nil {
		log.Fatal(err)
	}
	if err := run([]string{folder}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// image-broken "#missing": "The image /gone.png did not load (HTTP 404)"
	// image-blurry "#blown-up": "The image is drawn at 3.0 times its size"
}
