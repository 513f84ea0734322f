package record

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
)

func TestLoneSurrogatesAreKept(t *testing.T) {
	for raw, want := range map[string][]int32{
		`"whole \ud83d\ude00 pair"`:         nil,
		`"genuine \ufffd"`:                  nil,
		`"escaped \\ud83d \ufffd"`:          nil,
		`"\ufffd \ude00\ud83d\ude00\ud83d"`: {0xFFFD, 0xDE00, 0xD83D},
	} {
		var got wideString
		if err := json.Unmarshal([]byte(raw), &got); err != nil || !slices.Equal(got.surrogates, want) {
			t.Errorf("%s: got %x, %v", raw, got.surrogates, err)
		}
	}
}

func TestRulesAreLocatedInOrder(t *testing.T) {
	lines := locateRules("/* a { } */\nA:before,\nb[x=y] { content: '}' }\n:-moz-only { }\n@media print {\n  p>i { }\n}\np>i{}\n* { }", 10)
	for _, want := range []struct {
		prelude string
		line    int32
	}{{`a::before, b[x="y"]`, 11}, {".inserted", format.None}, {"p > i", 15}, {"p > i", 17}, {"*", 18}} {
		if got := lines.next(want.prelude); got != want.line {
			t.Errorf("%s: line %d, want %d", want.prelude, got, want.line)
		}
	}
}

func FuzzLocateRules(f *testing.F) {
	f.Add("a{}\n@media x{b{}}", "b")
	f.Fuzz(func(t *testing.T, text, prelude string) {
		if line := locateRules(text, 1).next(prelude); int(line) > strings.Count(text, "\n")+1 {
			t.Errorf("line %d is past the end", line)
		}
	})
}

func TestARowIsStoredOncePerVersion(t *testing.T) {
	pages := NewPages()
	for _, state := range []string{"loading", "loading", "", "loaded", "gone", "loaded"} {
		switch state {
		case "":
			pages.AddUnchanged(format.Snapshot{})
		case "gone":
			pages.Add(format.Snapshot{}, &Tree{}, Assets{}, nil)
		default:
			pages.Add(format.Snapshot{}, &Tree{}, Assets{Images: []format.Image{{Node: 4, State: state}}}, nil)
		}
	}
	var spans []format.Span
	for _, row := range pages.images.rows {
		spans = append(spans, row.Span)
	}
	if want := []format.Span{{First: 0, Last: 2}, {First: 3, Last: 3}, {First: 5, Last: 5}}; !slices.Equal(spans, want) {
		t.Errorf("got %v, want %v", spans, want)
	}
}

func TestEventsPastTheLimitAreMarked(t *testing.T) {
	log := NewLog()
	for range MaxEvents + 1 {
		log.AddEvent(NewEvent(format.EventException, "", "boom"), 0)
	}
	var page format.Page
	if dropped, _ := log.Fill(&page); !dropped || len(page.Events) != MaxEvents {
		t.Errorf("%d events, dropped %v", len(page.Events), dropped)
	}
}
