package safety

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
)

// Write is the requests of one method and address that the recorder's input caused, and what became of them.
type Write struct {
	Method string `json:"method"`
	// URL has no query.
	URL         string `json:"url"`
	Held        bool   `json:"held"`
	Destructive bool   `json:"destructive"`
	// SentBy is the flag that would send a held write.
	SentBy string `json:"sentBy,omitempty"`
	// Source names the first control or page that caused it.
	Source string `json:"source,omitempty"`
	Times  int    `json:"times"`
}

// WriteOf returns the write that an event records, if it records one.
func WriteOf(event *format.Event) (w Write, ok bool) {
	address, _, _ := strings.Cut(event.URL, "?")
	return Write{
		Method: event.Name, URL: address, Times: 1,
		Held: slices.Contains(event.Flags, format.FlagHeld), Destructive: slices.Contains(event.Flags, format.FlagDestructive),
	}, event.Type == format.EventWrite
}

// Tally adds a write to a list that holds each kind once.
func Tally(list []Write, w Write) []Write {
	i := slices.IndexFunc(list, func(other Write) bool {
		return other.Method == w.Method && other.URL == w.URL && other.Held == w.Held && other.Destructive == w.Destructive
	})
	if i < 0 {
		return append(list, w)
	}
	list[i].Times += w.Times
	list[i].Source = cmp.Or(list[i].Source, w.Source)
	return list
}

// String is the write's line in a report.
func (w Write) String() string {
	line := w.Method + " " + w.URL
	if w.Times > 1 {
		line += fmt.Sprintf(" (%d times)", w.Times)
	}
	if w.Source != "" {
		line += ", from " + w.Source
	}
	if w.SentBy != "" {
		line += "; " + w.SentBy + " sends it"
	}
	return line
}

// Lines returns the lines of the writes that were held, and of those that were sent.
func Lines(writes []Write) (held, sent []string) {
	for _, w := range writes {
		if w.Held {
			held = append(held, w.String())
		} else {
			sent = append(sent, w.String())
		}
	}
	return held, sent
}
