// Package record turns what the browser reports into the rows of a capture.
// It sends no command and reads no page.
package record

import (
	"math"
	"reflect"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/links"
)

// Assets is the state of a page's assets in one snapshot.
type Assets struct {
	Images     []format.Image
	Fonts      []format.Font
	Media      []format.Media
	Animations []format.Animation
	Links      []format.Link
}

// Pages holds the snapshots of a capture and what they saw. It is for one goroutine.
type Pages struct {
	// Crawl, when set, takes the links of each visit before they are scrubbed.
	Crawl *links.Collector

	Snapshots   []format.Snapshot
	Hits        []format.Hit
	Screenshots []format.Screenshot
	Styles      *Styles
	Rules       Rules

	ids    map[int64]int32
	nextID int32

	nodes      versions[format.Node]
	boxes      versions[format.Box]
	images     versions[format.Image]
	fonts      versions[format.Font]
	media      versions[format.Media]
	animations versions[format.Animation]
	links      versions[format.Link]
}

// NewPages returns an empty record.
func NewPages() *Pages {
	p := &Pages{Styles: newStyles(), ids: map[int64]int32{}}
	p.nodes.key, p.nodes.same = func(_ int, r *format.Node) int32 { return r.ID }, sameNode
	p.nodes.span = func(r *format.Node) *format.Span { return &r.Span }
	p.boxes.key, p.boxes.same = func(_ int, r *format.Box) int32 { return r.Node }, sameBox
	p.boxes.span = func(r *format.Box) *format.Span { return &r.Span }
	p.images.key, p.images.same = func(_ int, r *format.Image) int32 { return r.Node }, equal
	p.images.span = func(r *format.Image) *format.Span { return &r.Span }
	p.fonts.key, p.fonts.same = position, equal
	p.fonts.span = func(r *format.Font) *format.Span { return &r.Span }
	p.media.key, p.media.same = func(_ int, r *format.Media) int32 { return r.Node }, deepEqual
	p.media.span = func(r *format.Media) *format.Span { return &r.Span }
	p.animations.key, p.animations.same = position, deepEqual
	p.animations.span = func(r *format.Animation) *format.Span { return &r.Span }
	p.links.key, p.links.same = func(_ int, r *format.Link) int32 { return r.Node }, equal
	p.links.span = func(r *format.Link) *format.Span { return &r.Span }
	return p
}

// NodeID returns the capture's id for the browser's id of a node.
func (p *Pages) NodeID(backendID int64) int32 {
	id, known := p.ids[backendID]
	if !known {
		id = p.nextID
		p.ids[backendID] = id
		p.nextID++
	}
	return id
}

// ForgetNodes is for a new document: another renderer reuses the browser's ids.
func (p *Pages) ForgetNodes() { clear(p.ids) }

// Last returns the latest snapshot, or nil.
func (p *Pages) Last() *format.Snapshot {
	if len(p.Snapshots) == 0 {
		return nil
	}
	return &p.Snapshots[len(p.Snapshots)-1]
}

// Add records a snapshot that read the page, and gives it its id.
func (p *Pages) Add(moment format.Snapshot, tree *Tree, assets Assets, hits []format.Hit) int32 {
	id := p.append(moment)
	p.Last().HitsFrom = id
	for _, hit := range hits {
		hit.Snapshot = id
		p.Hits = append(p.Hits, hit)
	}
	p.nodes.set(id, tree.nodes)
	p.boxes.set(id, tree.boxes)
	p.images.set(id, assets.Images)
	p.fonts.set(id, assets.Fonts)
	p.media.set(id, assets.Media)
	p.animations.set(id, assets.Animations)
	p.links.set(id, assets.Links)
	return id
}

// AddUnchanged records that the page was as in the previous snapshot.
func (p *Pages) AddUnchanged(moment format.Snapshot) int32 {
	moment.HitsFrom = p.Last().HitsFrom
	id := p.append(moment)
	for _, table := range []interface{ extend(int32) }{&p.nodes, &p.boxes, &p.images, &p.fonts, &p.media, &p.animations, &p.links} {
		table.extend(id)
	}
	return id
}

func (p *Pages) append(moment format.Snapshot) int32 {
	moment.ID, moment.RulesFrom = int32(len(p.Snapshots)), format.None
	if last := p.Last(); last != nil && last.Visit == moment.Visit {
		moment.RulesFrom = last.RulesFrom
	}
	p.Snapshots = append(p.Snapshots, moment)
	return moment.ID
}

// Fill sets the tables of page that Pages keeps.
func (p *Pages) Fill(page *format.Page) {
	page.Snapshots, page.Hits, page.Screenshots = p.Snapshots, p.Hits, p.Screenshots
	page.Nodes, page.Boxes = p.nodes.rows, p.boxes.rows
	page.Images, page.Fonts, page.Media = p.images.rows, p.fonts.rows, p.media.rows
	page.Animations, page.Links = p.animations.rows, p.links.rows
	page.Styles, page.StyleValues = p.Styles.styles, p.Styles.values
	page.Sheets, page.Rules, page.SheetUses, page.RuleMatches = p.Rules.sheets, p.Rules.rules, p.Rules.uses, p.Rules.matches
}

func position[R any](index int, _ *R) int32 { return int32(index) }
func equal[R comparable](a, b *R) bool      { return *a == *b }
func deepEqual[R any](a, b *R) bool         { return reflect.DeepEqual(a, b) }

func sameNode(a, b *format.Node) bool {
	return a.Parent == b.Parent && a.Position == b.Position && a.Style == b.Style && a.Host == b.Host &&
		a.Text == b.Text && a.Value == b.Value && slices.Equal(a.Surrogates, b.Surrogates) &&
		slices.Equal(a.AttrNames, b.AttrNames) && slices.Equal(a.AttrValues, b.AttrValues) &&
		slices.Equal(a.States, b.States) && slices.Equal(a.Listeners, b.Listeners)
}

func sameBox(a, b *format.Box) bool {
	sizes := func(r *format.Box) (bits [12]uint32) {
		for i, v := range [...]float32{
			r.X, r.Y, r.Width, r.Height, r.OffsetWidth, r.OffsetHeight,
			r.ClientWidth, r.ClientHeight, r.ScrollWidth, r.ScrollHeight, r.ScrollX, r.ScrollY,
		} {
			bits[i] = math.Float32bits(v) // so that an absent value equals itself
		}
		return bits
	}
	return sizes(a) == sizes(b) && a.PaintOrder == b.PaintOrder && a.Stacking == b.Stacking && slices.Equal(a.Lines, b.Lines)
}
