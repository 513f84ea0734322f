// Package profile names the devices and colour schemes that a page is loaded in.
package profile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
)

const minSide, maxSide = 100, 8000

var (
	named = map[string]format.Profile{
		"desktop-light": {Width: 1280, Height: 800},
		"desktop-dark":  {Width: 1280, Height: 800, Dark: true},
		"phone-light":   {Width: 390, Height: 844, PixelRatio: 3, Mobile: true},
		"phone-dark":    {Width: 390, Height: 844, PixelRatio: 3, Mobile: true, Dark: true},
	}
	sized = regexp.MustCompile(`^(\d{1,6}) ?[x×] ?(\d{1,6})$`)
)

// Parse returns a named profile, or a light desktop window of WIDTHxHEIGHT.
func Parse(name string) (format.Profile, error) {
	key := strings.ToLower(strings.TrimSpace(name))
	if p, known := named[key]; known {
		p.Name = key
		return p, nil
	}
	size := sized.FindStringSubmatch(key)
	if size == nil {
		return format.Profile{}, fmt.Errorf("unknown profile %q: use desktop-light, desktop-dark, phone-light, phone-dark, or a size such as 768x1024", name)
	}
	width, _ := strconv.Atoi(size[1])
	height, _ := strconv.Atoi(size[2])
	if min(width, height) < minSide || max(width, height) > maxSide {
		return format.Profile{}, fmt.Errorf("profile %q: each side must be from %d to %d pixels", name, minSide, maxSide)
	}
	return format.Profile{Name: fmt.Sprintf("%dx%d", width, height), Width: width, Height: height}, nil
}

// Defaults names the profiles of a scan that asks for none.
func Defaults() []string { return []string{"desktop-light", "phone-light"} }

// DarkTwin names the dark counterpart of one of the Defaults.
func DarkTwin(name string) string { return strings.TrimSuffix(name, "light") + "dark" }

// Named gives a device that was found, and not asked for, the name of its profile, or else that of its size.
func Named(found format.Profile) format.Profile {
	if found.PixelRatio <= 1 {
		found.PixelRatio = 0
	}
	for name, p := range named {
		if p == found {
			found.Name = name
			return found
		}
	}
	if found.Name = fmt.Sprintf("%dx%d", found.Width, found.Height); found.Dark {
		found.Name += "-dark"
	}
	return found
}
