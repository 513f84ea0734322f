// Package replay opens a capture and offers typed, read-only views of it. It
// needs no browser, network or clock.
//
// A Capture holds Visits, a Visit holds Snapshots, and a Snapshot is a whole
// tree of Nodes. Slices returned by this package are shared: do not modify
// them. One Capture is for one goroutine; open several to work in parallel.
package replay

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/pagereel/pagereel/internal/format"
)

// Capture is one recording: a page in one profile, or a walk.
type Capture struct {
	Manifest Manifest

	reader     *format.Reader
	rows       format.Page
	properties map[string]int
	visits     []*Visit
	snapshots  []*Snapshot

	rules       func() (*Cascade, error)
	screenshots func() ([]Screenshot, error)
}

// Open reads the capture in the folder dir.
func Open(dir string) (*Capture, error) { return load(format.Open(dir)) }

// OpenFS reads the capture at the root of files, such as a zip archive. Errors
// refer to it by name. Rules and screenshots are read on first use, so files
// must stay open.
func OpenFS(files fs.FS, name string) (*Capture, error) { return load(format.OpenFS(files, name)) }

func load(reader *format.Reader, err error) (*Capture, error) {
	if err != nil {
		return nil, err
	}
	c := &Capture{Manifest: reader.Manifest, reader: reader, properties: map[string]int{}}
	for i, name := range c.Manifest.StyleProperties {
		c.properties[name] = i
	}
	r := &c.rows
	err = errors.Join(
		read(reader, format.Snapshots, &r.Snapshots),
		read(reader, format.Nodes, &r.Nodes),
		read(reader, format.Styles, &r.Styles),
		read(reader, format.StyleValues, &r.StyleValues),
		read(reader, format.Boxes, &r.Boxes),
		read(reader, format.Hits, &r.Hits),
		read(reader, format.Images, &r.Images),
		read(reader, format.Fonts, &r.Fonts),
		read(reader, format.MediaStates, &r.Media),
		read(reader, format.Animations, &r.Animations),
		read(reader, format.Links, &r.Links),
		read(reader, format.Resources, &r.Resources),
		read(reader, format.Events, &r.Events),
		read(reader, format.Actions, &r.Actions),
	)
	if err != nil {
		return nil, err
	}
	if err := validate(r, len(c.Manifest.StyleProperties)); err != nil {
		return nil, fmt.Errorf("%s: %w", reader.Name, err)
	}
	c.rules, c.screenshots = lazyRules(reader), lazyScreenshots(reader)
	c.groupVisits()
	return c, nil
}

func read[R any](reader *format.Reader, table format.Table[R], rows *[]R) (err error) {
	*rows, err = format.Read(reader, table)
	return err
}

// Name is the folder or name that the capture was opened by.
func (c *Capture) Name() string { return c.reader.Name }

// Status says how much of one kind of evidence the capture holds.
func (c *Capture) Status(kind Evidence) Status {
	if status, listed := c.Manifest.Evidence[kind]; listed {
		return status
	}
	return Absent
}

// HasStyle reports whether a computed property was recorded.
func (c *Capture) HasStyle(property string) bool {
	_, recorded := c.properties[property]
	return recorded
}

// Visits returns the page views in order; none when the page was not measured.
func (c *Capture) Visits() []*Visit { return c.visits }

// Snapshot returns the snapshot with the given id, or nil.
func (c *Capture) Snapshot(id int32) *Snapshot {
	if id < 0 || int(id) >= len(c.snapshots) {
		return nil
	}
	return c.snapshots[id]
}

// Resources returns every request, in order of start.
func (c *Capture) Resources() []Resource { return c.rows.Resources }

// Events returns every event, in time order.
func (c *Capture) Events() []Event { return c.rows.Events }

// Actions returns every action; an action's ID is its index.
func (c *Capture) Actions() []Action { return c.rows.Actions }
