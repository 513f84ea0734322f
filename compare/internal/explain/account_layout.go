package explain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/web/css"
)

// A move or a change of size below this many pixels is slight.
const slightPx = 12

// layoutAccount gives the first of these that holds, the most telling first.
func (d *Diff) layoutAccount(s *Source) Account {
	accounts := []func(*Source) Account{d.pinAccount, d.clipAccount, d.overlapAccount, d.relocationAccount, d.columnsAccount, d.centringAccount, d.sizeAccount, d.moveAccount}
	for i, account := range accounts {
		if a := account(s); a.Message != "" {
			if a.rank = paintRank + len(accounts) - i; a.Kind == "" {
				a.Kind = KindLayout
			}
			return a
		}
	}
	return Account{Kind: KindLayout, Severity: analyze.Low, Message: subject(s.On[after]) + " is laid out differently"}
}

// pinAccount is for a box that keeps its place in the page on one side, and on the screen on the other.
func (d *Diff) pinAccount(s *Source) Account {
	own, scrolled := d.layout.deltas[s.On[after].Index], d.Scenes[after].Snapshot.ScrollY > 0
	pinned := func(it *scene.Item) bool { return it.Fixed || it.Sticky }
	if was, is := pinned(s.On[before]), pinned(s.On[after]); scrolled && was != is && changed(own.y) {
		return Account{Severity: analyze.Medium, Message: subject(s.On[after]) + map[bool]string{true: " now stays", false: " no longer stays"}[is] + " in view as the page scrolls"}
	}
	return Account{}
}

// reachable is the share of an item that a visitor can bring into view, short of scrolling a box sideways or one that is new.
func (d *Diff) reachable(side match.Side, on Pair) float64 {
	it, share := on[side], 0.0
	newClipper := it.Clipper != nil && d.Twin(side, it.Clipper) != on[side.Other()].Clipper
	for _, ink := range d.Scenes[side].OwnInks(it) {
		area := ink.At.Intersect(it.At)
		if newClipper {
			area = ink.Shown.Intersect(it.At)
		}
		share = max(share, area.Area()/it.At.Area())
	}
	return share
}

func (d *Diff) clipAccount(s *Source) (a Account) {
	const noticeable = 0.15
	for _, m := range s.pushed {
		on := d.pairOf(m.side, m.item)
		if m.ink.Part < scene.Glyphs || m.ink.Part > scene.Field || on[m.side.Other()] == nil {
			continue
		}
		was, is := d.reachable(before, on), d.reachable(after, on)
		what := subject(on[after].Element())
		switch cutter := on[after].Clipper; {
		case was-is > noticeable && a.Severity == analyze.High:
			if len(a.named) < maxHeirs && !slices.Contains(a.named, on[after]) {
				a.named = append(a.named, on[after])
			}
		case was-is > noticeable:
			a = Account{Kind: KindClipped, Severity: analyze.High, named: []*scene.Item{on[after]}, shows: on[after], Message: what + " is now cut off"}
			if on[after].At.Empty() {
				a.Message = what + " has shrunk to nothing"
			} else if cutter != nil {
				a.Message += " by " + analyze.Label(cutter.Node)
			} else {
				a.Message += " by the edge of the page"
			}
		case is-was > noticeable && a.Message == "":
			a = Account{Kind: KindClipped, Severity: analyze.Medium, named: []*scene.Item{on[after]}, shows: on[after], Message: what + " was cut off and shows more now"}
		}
	}
	return a
}

func (d *Diff) relocationAccount(s *Source) Account {
	a, b := s.On[before], s.On[after]
	if s.Reason == Relaid || a.Parent == nil || b.Parent == nil {
		return Account{}
	}
	account := Account{Severity: analyze.Medium}
	from, to := analyze.Label(a.Parent.Node), analyze.Label(b.Parent.Node)
	switch {
	case d.Twin(before, a.Parent) != b.Parent && from != to:
		account.Message = fmt.Sprintf("%s was in %s and is now in %s", subject(b), from, to)
	case s.Reason == Relocated:
		account.Message = fmt.Sprintf("%s has changed places in %s", subject(b), to)
	}
	return account
}

// columnsAccount looks at how many of an element's children, or of its siblings, stand side by side.
func (d *Diff) columnsAccount(s *Source) Account {
	for _, parent := range []*scene.Item{s.On[after], d.layout.deltas[s.On[after].Index].frame} {
		if parent == nil {
			break
		}
		var children [2][]*scene.Item
		for _, child := range parent.Children {
			if twin := d.Twin(after, child); twin != nil && inFlow(child) && inFlow(twin) {
				children[before], children[after] = append(children[before], twin), append(children[after], child)
			}
		}
		n, was, is := len(children[after]), columns(children[before]), columns(children[after])
		if was == is || n < 2 {
			continue
		}
		a := Account{Severity: analyze.Medium, shows: parent, plural: parent != s.On[after], named: children[after][:min(n, maxHeirs)]}
		things := fmt.Sprintf("the %d %s", n, plural(children[after], parent))
		if a.Message = fmt.Sprintf("%s were in %s and are now in %d", things, words.Count(was, "column"), is); was == n && is == 1 {
			a.Message = things + " stood side by side and are now stacked"
		} else if was == 1 && is == n {
			a.Message = things + " were stacked and now stand side by side"
		}
		return a
	}
	return Account{}
}

func inFlow(it *scene.Item) bool {
	position := it.Node.Style("position")
	return it.Drawn() && it.Boxed && !it.IsText() && !it.Node.IsPseudo() && position != "absolute" && position != "fixed"
}

// columns is the most items that follow each other in one row.
func columns(items []*scene.Item) (most int) {
	row := 0
	for i, it := range items {
		if row++; i > 0 {
			a, b := items[i-1].At, it.At
			if min(a.Bottom(), b.Bottom())-max(a.Y, b.Y) < min(a.Height, b.Height)/2 || min(a.Right(), b.Right())-max(a.X, b.X) > min(a.Width, b.Width)/2 {
				row = 1
			}
		}
		most = max(most, row)
	}
	return most
}

// centringAccount looks at where an element lies in its frame, and where its only content lies in it.
func (d *Diff) centringAccount(s *Source) Account {
	candidates := []*scene.Item{s.On[after]}
	if own := s.On[after]; !d.layout.deltas[own.Index].disturbed() && len(own.Children) == 1 {
		candidates = own.Children
	}
	for _, b := range candidates {
		own := d.layout.deltas[b.Index]
		if own.frame == nil || math.Abs(own.x) < max(slightPx, math.Abs(own.y)) || changed(own.width) {
			continue
		}
		was, is := alignment(d.Twin(after, b), d.Twin(after, own.frame)), alignment(b, own.frame)
		if was != is && was != "" && is != "" {
			return Account{Severity: analyze.Medium, Message: fmt.Sprintf("%s was %s and is now %s", subject(b), was, is)}
		}
	}
	return Account{}
}

func alignment(it, frame *scene.Item) string {
	inset := func(edge string) float64 {
		return css.Px(frame.Node.Style("padding-"+edge)) + css.Px(frame.Node.Style("border-"+edge+"-width"))
	}
	left, right := it.At.X-frame.At.X-inset("left"), frame.At.Right()-inset("right")-it.At.Right()
	switch {
	case math.Abs(left-right) < 2:
		return "centred"
	case math.Abs(left) < slightPx:
		return "at the left"
	case math.Abs(right) < slightPx:
		return "at the right"
	}
	return ""
}

func (d *Diff) sizeAccount(s *Source) Account {
	b := s.On[after]
	own := d.layout.deltas[b.Index]
	wraps := ""
	for _, m := range s.pushed {
		if twin := d.Twin(m.side, m.item); m.side == after && twin != nil && b.Contains(m.item) && len(twin.Lines) != len(m.item.Lines) {
			wraps = fmt.Sprintf("%s takes %s where it took %d", quote(m.item.Text), words.Count(len(m.item.Lines), "line"), len(twin.Lines))
			break
		}
	}
	account, size := Account{Severity: severityOf(own.width, own.height)}, newSize(s.On)
	switch {
	case wraps != "" && size != "":
		account.Severity, account.Message = analyze.Medium, fmt.Sprintf("%s is %s: %s", place(b), size, wraps)
	case wraps != "":
		account.Severity, account.Message = analyze.Medium, fmt.Sprintf("%s wraps differently: %s", place(b), wraps)
	case size != "" && max(math.Abs(own.width), math.Abs(own.height)) >= max(math.Abs(own.x), math.Abs(own.y))/2:
		account.Message = subject(b) + " is " + size
	}
	return account
}

// newSize is such as "wider (640 px, from 390)"; "" for the same size.
func newSize(on Pair) string {
	a, b := on[before].At, on[after].At
	var sizes []string
	for _, axis := range []struct {
		was, is    float64
		less, more string
	}{{a.Width, b.Width, "narrower", "wider"}, {a.Height, b.Height, "shorter", "taller"}} {
		if word := axis.more; changed(axis.is - axis.was) {
			if axis.is < axis.was {
				word = axis.less
			}
			sizes = append(sizes, fmt.Sprintf("%s (%.0f px, from %.0f)", word, axis.is, axis.was))
		}
	}
	return strings.Join(sizes, " and ")
}

func severityOf(amounts ...float64) analyze.Severity {
	if slices.ContainsFunc(amounts, func(px float64) bool { return math.Abs(px) >= slightPx }) {
		return analyze.Medium
	}
	return analyze.Low
}

// moveAccount tells how the element has moved, or else the first thing that it pushed.
func (d *Diff) moveAccount(s *Source) Account {
	b := s.On[after]
	own := d.layout.deltas[b.Index]
	if !own.shifted() {
		own = d.layout.deltas[d.marginTaker(b).Index]
	}
	if own.shifted() {
		return Account{Severity: severityOf(own.x, own.y), Message: subject(b) + " moved " + direction(own.x, own.y)}
	}
	for _, m := range s.pushed {
		on := d.hostOf(m.side, m.item)
		dx, dy := displacement(on)
		if hx, hy := displacement(s.On); b.Contains(on[after]) && (changed(dx-hx) || changed(dy-hy)) {
			dx, dy = dx-hx, dy-hy
		}
		grew := d.layout.deltas[on[after].Index]
		account := Account{Severity: severityOf(dx, dy, grew.width, grew.height), shows: on[after]}
		where := " beside " + place(b)
		if b.Contains(on[after]) {
			account.named, where = []*scene.Item{on[after]}, " in "+place(b)
		}
		if on[after].Element() == b {
			where = ""
		} else if on[after].Contains(b) {
			where = " around " + place(b)
		}
		if changed(dx) || changed(dy) {
			account.Message = subject(on[after]) + where + " moved " + direction(dx, dy)
		} else if grew.resized() {
			account.Message = subject(on[after]) + where + " is " + newSize(on)
		} else {
			continue
		}
		return account
	}
	return Account{}
}

func direction(dx, dy float64) string {
	var parts []string
	for i, px := range []float64{dx, dy} {
		if changed(px) {
			parts = append(parts, fmt.Sprintf("%.0f px %s", math.Abs(px), [2][2]string{{"left", "right"}, {"up", "down"}}[i][count(px > 0)]))
		}
	}
	return strings.Join(parts, " and ")
}
