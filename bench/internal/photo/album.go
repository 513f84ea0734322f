// Package photo judges by pixels alone whether two loads of a page look different.
package photo

import (
	_ "embed"

	"github.com/pagereel/pagereel/internal/recording/onlooker"
)

// Script is what Take needs in the page.
//
//go:embed page.js
var Script string

// maxScreens bounds the cost of a very long page.
const maxScreens = 30

// Album is one load of a page, at each position that a visitor can scroll to.
type Album struct {
	// Stops names every position. Screens has a lossless picture of each, up to a limit.
	Stops   []string
	Screens map[string][]byte
}

// Take photographs a page.
func Take(page onlooker.Page) (Album, error) {
	album := Album{Screens: map[string][]byte{}}
	err := page.Call("tour.plan", &album.Stops)
	for i := 0; err == nil && i < min(len(album.Stops), maxScreens); i++ {
		if err = page.Call("tour.goTo", nil, i); err == nil {
			album.Screens[album.Stops[i]], err = page.Photograph()
		}
	}
	return album, err
}
