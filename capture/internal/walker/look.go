package walker

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/walk"
)

// instant is a moment of one document's own time.
type instant struct {
	document int
	pageMS   float64
}

func (c *chromium) now() instant { return instant{c.Documents(), c.Log.Now().PageMS} }

// still reports whether the page has had neither time nor input since it was last read.
func (c *chromium) still() bool { return c.looked == c.now() }

func (c *chromium) Aim(control *walk.Control) (probe.Sighting, error) {
	// It may scroll.
	defer c.stir()
	return c.Walker.Aim(control, c.still())
}

func (c *chromium) Watch(from probe.Baseline) ([]walk.Change, error) {
	return c.Walker.Watch(from, c.still())
}

func (c *chromium) Changes() ([]walk.Change, error) {
	changes, err := c.Walker.Changes()
	c.looked = c.now()
	return changes, err
}

// stir notes an input, after which the page must be read again.
func (c *chromium) stir() { c.looked = instant{} }

func (c *chromium) Look(rec *walk.Recording) (int32, error) {
	still := c.still()
	c.looked = c.now()
	seen, err := c.Glance(still)
	if err != nil {
		return walk.None, err
	}
	if id, known := c.views[seen.Digest]; known {
		return id, nil
	}
	if len(c.views) == 0 {
		if err := c.checkSelectors(); err != nil {
			return walk.None, err
		}
	}
	if err := c.Describe(&seen, c.declared, c.only, len(c.described)); err != nil {
		return walk.None, err
	}
	c.described = c.described[:seen.First]
	for _, control := range seen.Fresh {
		c.described = append(c.described, rec.AddControl(control))
	}
	for _, number := range seen.Numbers {
		seen.Controls = append(seen.Controls, c.described[number])
	}
	c.views[seen.Digest] = rec.AddView(seen.View, nil)
	return c.views[seen.Digest], nil
}

// checkSelectors comes before the first description, which a bad selector would fail with a worse message.
func (c *chromium) checkSelectors() error {
	check := func(flag string, selectors ...string) error {
		invalid, err := c.InvalidSelectors(append([]string{}, selectors...))
		if err == nil && len(invalid) > 0 {
			return fmt.Errorf("--%s: not a CSS selector: %s", flag, strings.Join(invalid, ", "))
		}
		return err
	}
	return cmp.Or(check("field", c.declared...), check("only", cmp.Or(c.only, "*")))
}
