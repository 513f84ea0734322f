package plant

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"net/http"
	"time"

	"github.com/pagereel/pagereel/internal/recording/serve"
)

// fail answers as a broken deployment does.
func fail(w http.ResponseWriter, r *http.Request, failure string) {
	switch failure {
	case "server-error":
		http.Error(w, "internal error", http.StatusInternalServerError)
	case "html-answer":
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, "<!doctype html><title>App</title><div id=root></div>")
	case "corrupt":
		w.Header().Set("Content-Type", serve.ContentType(r.URL.Path))
		_, _ = io.WriteString(w, "version https://git-lfs.github.com/spec/v1\nsize 48211\n")
	default:
		http.NotFound(w, r)
	}
}

// servePhoto draws a healthy image whose size is its name, as in 240x160.png.
func servePhoto(w http.ResponseWriter, r *http.Request) {
	const maxSide = 2000
	var width, height int
	if _, err := fmt.Sscanf(r.PathValue("size"), "%dx%d.png", &width, &height); err != nil || min(width, height) < 1 || max(width, height) > maxSide {
		http.NotFound(w, r)
		return
	}
	photo := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.RGBA{70, 110, 160, 255}, color.RGBA{230, 190, 90, 255}})
	for i := range photo.Pix {
		photo.Pix[i] = uint8((i%width/20 + i/width/20) % 2)
	}
	w.Header().Set("Content-Type", "image/png")
	_ = png.Encode(w, photo)
}

// stalledAfter is how long a request must go unanswered to be a fault.
const stalledAfter = 15 * time.Second

// hang never answers. The fault takes once the browser has waited long enough.
func (p *Plot) hang(_ http.ResponseWriter, r *http.Request) {
	// The server notices a closed connection only after the body has been read.
	_, _ = io.Copy(io.Discard, r.Body)
	select {
	case <-time.After(stalledAfter):
		p.record(proof{Index: p.index(requestStalled), Took: true, Mention: r.URL.Path, Proof: "the server held the request for 15 s"})
		<-r.Context().Done()
	case <-r.Context().Done():
	}
}
