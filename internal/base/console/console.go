// Package console knows what a terminal can show.
package console

import (
	"encoding/json"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Colour reports whether w is a terminal whose user has not set NO_COLOR.
func Colour(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }

// Progress draws a bar on w, if that is a terminal, until stop is called.
func Progress(w io.Writer, label string) (update func(done, total int), stop func()) {
	if !isTerminal(w) {
		return func(int, int) {}, func() {}
	}
	bar := progressbar.NewOptions(1,
		progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(label), progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(30), progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
	update = func(done, total int) {
		// A crawl or a dark design adds work, and a bar that has once been full stays finished.
		if done < total {
			bar.ChangeMax(total)
			_ = bar.Set(done)
		}
	}
	return update, func() { _ = bar.Finish() }
}

// JSON prints one document.
func JSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
