package queries

import (
	"math"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

type elementRow struct {
	Node        int32   `col:"node_id" doc:"The element."`
	Tag         string  `col:"tag" doc:"Tag name, in lower case."`
	Style       int32   `col:"style_id,null" doc:"Its computed style, for a join with styles."`
	Selector    string  `col:"selector" doc:"The short selector that a finding on it would have."`
	Name        string  `col:"name" doc:"What a visitor would call it: its label, or the start of its text."`
	OwnText     string  `col:"own_text" doc:"The first text that it draws itself; empty when it has none."`
	Seen        bool    `col:"seen" doc:"A sighted visitor could see it, scrolling if need be. It may be covered."`
	Visible     bool    `col:"visible" doc:"It is seen, and not under aria-hidden, inert or data-pagereel-ignore."`
	InViewport  bool    `col:"in_viewport" doc:"Part of its box is on the screen at rest."`
	Interactive bool    `col:"interactive" doc:"It is a control by its markup."`
	Disabled    bool    `col:"disabled" doc:"It is a disabled control, or lies in one."`
	Opacity     float64 `col:"opacity" doc:"Its own opacity times that of its ancestors."`
	X           float64 `col:"x_px" doc:"Left edge, in the document."`
	Y           float64 `col:"y_px" doc:"Top edge, in the document."`
	Width       float64 `col:"width_px" doc:"Width of its border box."`
	Height      float64 `col:"height_px" doc:"Height of its border box."`
	FontSize    float64 `col:"font_size_px" doc:"Its font size."`
	Text        string  `col:"text_colour" doc:"The colour of its text, as #rrggbb, without its alpha; null when it cannot be read."`
	Fill        string  `col:"fill_colour" doc:"Its own background colour, as #rrggbb, without its alpha; null when it is transparent."`
	Behind      string  `col:"background_colour" doc:"The colour that shows behind its text, as #rrggbb; null over a picture, a gradient or an effect. Where no hit test fell on it, only its ancestors count."`
	Contrast    float64 `col:"contrast" doc:"WCAG contrast of its own text with that colour; null when it has no text, or a colour is unknown."`
	Ancestors   []int32 `col:"ancestor_ids" doc:"The elements around it, the nearest first, through shadow roots and frames."`
}

func elements(reader *format.Reader) (rows []elementRow, err error) {
	capture, err := replay.Open(reader.Name)
	if err != nil {
		return nil, err
	}
	rest := analyze.AtRest(capture)
	if rest == nil {
		return nil, nil
	}
	p, err := analyze.Inspect(rest.PageView(), nil)
	if err != nil {
		return nil, err
	}
	for n := range rest.Elements() {
		if n.Box() != nil {
			rows = append(rows, describeElement(p, n))
		}
	}
	return rows, p.Err()
}

func describeElement(p *analyze.Pass, n replay.Node) elementRow {
	box, text := n.Rect(), analyze.OwnText(n)
	row := elementRow{
		Node: n.ID(), Tag: n.Tag(), Style: n.StyleID(), Selector: p.Selector(n), Name: analyze.Name(n), OwnText: words.Collapse(text.Text()),
		Seen: p.Seen(n), Visible: p.Visible(n), InViewport: p.InViewport(n), Interactive: analyze.Interactive(n), Disabled: analyze.Disabled(n), Opacity: p.Opacity(n),
		X: box.X, Y: box.Y, Width: box.Width, Height: box.Height, FontSize: css.Px(n.Style("font-size")), Contrast: math.NaN(), Ancestors: []int32{},
	}
	if fill := p.BackgroundColour(n); fill.A > 0 {
		row.Fill = solid(fill)
	}
	ink, inkKnown := p.TextColour(n)
	if inkKnown {
		row.Text = solid(ink)
	}
	if behind, known := p.Backdrop(n); known {
		if row.Behind = solid(behind); inkKnown && text.Exists() {
			ink.A *= row.Opacity
			row.Contrast = colour.Contrast(ink, behind)
		}
	}
	for above := range n.Parent().Lineage() {
		if above.IsElement() {
			row.Ancestors = append(row.Ancestors, above.ID())
		}
	}
	return row
}

func solid(c analyze.Colour) string {
	c.A = 1
	return c.Hex()
}
