package explain

import (
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/cascade"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/web/css"
)

// The kinds of change, which package compare describes.
const (
	KindAppeared  = "appeared"
	KindVanished  = "vanished"
	KindText      = "text"
	KindLayout    = "layout"
	KindClipped   = "clipped"
	KindRestacked = "restacked"
	KindStyle     = "style"
	KindPicture   = "picture"
)

// Account is what a visitor would say of a source.
type Account struct {
	Kind     string
	Severity analyze.Severity
	Message  string

	// rank prefers, among the accounts of one edit and one severity, the one that says most.
	rank int
	// named are further items of After that the message is about, and shows the one to outline in place of the source.
	named []*scene.Item
	shows *scene.Item
	// plural says that the message speaks for all like elements.
	plural bool
}

func (d *Diff) accountOf(s *Source) (a Account) {
	switch s.Reason {
	case Presence:
		a = d.presenceAccount(s)
	case Reworded:
		a = rewordedAccount(s)
	case Redrawn:
		a = redrawnAccount(s)
	case Repainted:
		a = d.paintAccount(s)
	case Restacked:
		a = restackedAccount(s)
	case Unmodelled:
		a = Account{Kind: KindStyle, Severity: analyze.Low, Message: subject(s.On[after]) + " is drawn differently"}
		if part := s.Difference.Longhand; strings.HasPrefix(part, "::") {
			a.Message = "the " + part + " of " + a.Message
		}
	case Refonted:
		family := css.FirstFamily(s.On[after].Node.Style("font-family"))
		a = Account{Kind: KindStyle, Severity: analyze.Medium, plural: true, Message: fmt.Sprintf(
			"Text set in %s is drawn in other letters: a font file has changed or failed, or the two machines have different fonts", family)}
	default:
		a = d.layoutAccount(s)
	}
	if s.overflows {
		if by := overflowOf(d.Scenes[after].Snapshot); by > 1 {
			a.Severity, a.Message = analyze.High, fmt.Sprintf("%s; the page now scrolls sideways by %.0f px", a.Message, by)
		} else {
			a.Message += "; the page no longer scrolls sideways"
		}
	}
	if d.State != "" {
		a.Message = "On " + d.State + ", " + a.Message
	} else if rest, article := strings.CutPrefix(a.Message, "the "); article {
		a.Message = "The " + rest
	}
	return a
}

func (d *Diff) presenceAccount(s *Source) Account {
	it := s.On[s.shown]
	switch other := s.On[s.shown.Other()]; {
	case other != nil && d.Twin(s.shown, it) == nil:
		return Account{Kind: KindAppeared, Severity: analyze.Medium, rank: 5, Message: subject(other) + " is replaced by " + subject(it)}
	case s.wraps:
		return Account{
			Kind: [2]string{KindVanished, KindAppeared}[s.shown], Severity: analyze.Medium, rank: 2,
			Message: fmt.Sprintf("the box %s %s its content", analyze.Label(it.Node), [2]string{"is no longer drawn around", "is now drawn around"}[s.shown]),
		}
	case !it.Drawn():
		return Account{Kind: KindLayout, Severity: analyze.Low, Message: "the space of " + subject(it) + [2]string{" is gone", " is new"}[s.shown]}
	case s.shown == after:
		return Account{Kind: KindAppeared, Severity: analyze.Medium, rank: 5, Message: subject(it) + " has appeared"}
	}
	a := Account{Kind: KindVanished, Severity: analyze.High, rank: 9, Message: subject(it) + " is gone"}
	if it.Leaves == 0 || it.Node.IsPseudo() {
		a.Severity = analyze.Medium
	}
	if s.On[after] != nil {
		a.Message = subject(it) + " is no longer shown"
	}
	return a
}

func rewordedAccount(s *Source) Account {
	was, is := differingParts(s.On[before].Text, s.On[after].Text)
	return Account{Kind: KindText, Severity: analyze.Medium, rank: 5, Message: fmt.Sprintf("%s read %s and now reads %s", place(s.On[after].Element()), quote(was), quote(is))}
}

// differingParts drops the start that two long texts share.
func differingParts(a, b string) (string, string) {
	x, y, shared := strings.Fields(a), strings.Fields(b), 0
	for shared < min(len(x), len(y)) && x[shared] == y[shared] {
		shared++
	}
	const context = 3
	if shared <= context || max(len(a), len(b)) <= quotedRunes {
		return a, b
	}
	return "…" + strings.Join(x[shared-context:], " "), "…" + strings.Join(y[shared-context:], " ")
}

func redrawnAccount(s *Source) Account {
	a := Account{Kind: KindPicture, Severity: analyze.Medium, rank: 4, Message: subject(s.On[after]) + " shows another picture"}
	switch was, is := s.On[before].Image, s.On[after].Image; {
	case s.On[after].Text != "" || (len(s.marks) > 0 && s.marks[0].ink.Part == scene.Field):
		a.Kind, a.Severity, a.Message = KindStyle, analyze.Low, subject(s.On[after])+" is drawn differently inside"
	case was == nil || is == nil:
	case is.State == "broken" && was.State != "broken":
		a.Severity, a.Message = analyze.High, subject(s.On[after])+" no longer loads"
	case was.State == "broken" && is.State != "broken":
		a.Message = subject(s.On[after]) + " now loads"
	case cascade.FileName(was.URL) != cascade.FileName(is.URL):
		a.Message = fmt.Sprintf("%s was %s and is now %s", subject(s.On[after]), cascade.FileName(was.URL), cascade.FileName(is.URL))
	}
	return a
}

func restackedAccount(s *Source) Account {
	upper, lower := s.marks[0], s.marks[1]
	a := Account{Kind: KindRestacked, Severity: analyze.Medium, rank: 6}
	for i := 0; i < len(s.marks); i += 2 {
		if over, under := s.marks[i], s.marks[i+1]; under.ink.Words != "" && over.ink.Part != scene.Glyphs {
			upper, lower, a.Severity = over, under, analyze.High
			break
		}
	}
	a.named = []*scene.Item{upper.item, lower.item}
	a.Message = fmt.Sprintf("%s now lies over %s; it lay under it", subject(upper.item.Element()), subject(lower.item.Element()))
	return a
}

const quotedRunes = 48

func quote(text string) string {
	if text == "" {
		return "nothing"
	}
	return `"` + words.Clip(text, quotedRunes) + `"`
}
