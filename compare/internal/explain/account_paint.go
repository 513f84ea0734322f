package explain

import (
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
)

const (
	// Two colours this far apart in contrast, or in one channel, are plainly different.
	plainContrast, plainChannel = 1.4, 48
	// Text below this contrast is hard to read.
	faintContrast = 2.5
	// An inherited change names at most so many of the elements that show it.
	maxHeirs = 12
	// Of what one edit does, its paint says least.
	paintRank = 1
)

func (d *Diff) paintAccount(s *Source) Account {
	a := Account{Kind: KindStyle, Severity: analyze.Low, rank: paintRank}
	it := s.On[after]
	if s.Difference == nil {
		a.Severity, a.Message = analyze.Medium, stateSentence(s.On)
		return a
	}
	for _, m := range s.marks {
		other := d.counterpart(m.side, m.ink)
		if other == nil || (!m.ink.SameDetail(other) && m.ink.Part == scene.Glyphs) || plainlyDiffer(m.ink.Seen(), other.Seen()) {
			a.Severity = analyze.Medium
		}
		if m.side == after && m.item.Element() != it && len(a.named) < maxHeirs {
			a.named = append(a.named, m.item)
		}
	}
	was, is := d.css.Computed(s.On, s.Difference.Longhand)
	a.Message = paintSentence(subject(it), s.Difference.Longhand, was, is)
	if s.Difference.Longhand == "fill" || s.Difference.Longhand == "stroke" {
		x, _ := colour.Parse(was)
		if y, _ := colour.Parse(is); plainlyDiffer(x.Over(it.Backdrop), y.Over(it.Backdrop)) {
			a.Severity = analyze.Medium
		}
	}
	if text, contrast := d.fadedText(it); text != nil && d.State == "" {
		a.Severity, a.shows = analyze.High, text
		a.Message += fmt.Sprintf("; %s now has a contrast of %.1f:1", quote(text.Text), contrast)
	}
	return a
}

func plainlyDiffer(a, b analyze.Colour) bool {
	return colour.Contrast(a, b) >= plainContrast || !a.Near(b, plainChannel)
}

// fadedText returns a text under an item that could be read and now hardly can.
func (d *Diff) fadedText(root *scene.Item) (*scene.Item, float64) {
	contrastOf := func(ink *scene.Ink) float64 { return colour.Contrast(ink.Seen(), ink.Item.Backdrop) }
	for i := root.FirstInk; i < root.EndInk; i++ {
		ink := &d.Scenes[after].Inks[i]
		if ink.Part != scene.Glyphs || ink.Item.Patterned {
			continue
		}
		if other := d.counterpart(after, ink); other != nil && contrastOf(ink) < faintContrast && contrastOf(other) >= faintContrast+0.5 {
			return ink.Item, contrastOf(ink)
		}
	}
	return nil, 0
}

func stateSentence(on Pair) string {
	for _, state := range []string{"checked", "disabled"} {
		if is := on[after].Node.Is(state); is != on[before].Node.Is(state) {
			return subject(on[after]) + map[bool]string{true: " is now ", false: " is no longer "}[is] + state
		}
	}
	if a, b := on[before].Node.Attr("type"), on[after].Node.Attr("type"); a != b {
		return fmt.Sprintf("%s was of the type %s and is now of the type %s", subject(on[after]), quote(a), quote(b))
	}
	return "the words of " + subject(on[after]) + " are the same, and part of them is styled differently"
}

func paintSentence(subject, longhand, was, is string) string {
	aspect := aspectOf(longhand)
	switch was, is = plainValue(was), plainValue(is); {
	case isBlank(is) && longhand != "color":
		return subject + " has lost its " + strings.TrimSuffix(aspect, " colour")
	case isBlank(was) && longhand != "color":
		return subject + " has gained " + withArticle(strings.TrimSuffix(aspect, " colour"))
	case max(len(was), len(is)) > 24:
		return subject + " has another " + aspect
	}
	return fmt.Sprintf("the %s of %s was %s and is now %s", aspect, subject, was, is)
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

func isBlank(value string) bool { return !css.IsSet(value) || value == "transparent" || value == "0px" }

// plainValue writes colours as designers do.
func plainValue(value string) string {
	c, isColour := colour.Parse(value)
	switch {
	case !isColour:
		return scene.WithoutAddresses(value)
	case c.A == 0:
		return "transparent"
	case !c.Opaque():
		return analyze.Colour{R: c.R, G: c.G, B: c.B, A: 1}.Hex() + " at " + words.Percent(c.A)
	}
	return c.Hex()
}

func aspectOf(longhand string) string {
	switch {
	case longhand == "color", longhand == "-webkit-text-fill-color":
		return "text colour"
	case longhand == "text-decoration-line":
		return "underline or strike"
	case longhand == "box-shadow":
		return "shadow"
	case strings.HasSuffix(longhand, "-radius"):
		return "rounding"
	case strings.HasPrefix(longhand, "border-") && strings.HasSuffix(longhand, "-color"):
		return "border colour"
	case strings.HasPrefix(longhand, "border-"):
		return "border"
	case longhand == "outline-style", longhand == "outline-width":
		return "outline"
	}
	return strings.NewReplacer("-", " ", "color", "colour").Replace(strings.TrimPrefix(longhand, "-webkit-"))
}
