package analyze

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/replay"
)

var oddNames = []string{
	"card", "Card", "card-2", "a b", "a ", "1st", "-", "-1", "--", "a.b", "a>b", "a,b", "#a", `a"b`, "a'b", `a\`, `a\31`, "a\tb", "a\nb", "a[0]", "a(", "/*",
	"é", "日本", "🙂", "a\u00a0b", "a\u00a0", "\u2003", "a\u0085", "a\x7f", "a\vb", "md:flex", "w-1/2", ":r1:", "css-1x9fz", "active", "*",
}

// drawPage returns one tree twice: as the rows of a capture, and as elements for cascadia, by node id.
func drawPage(t *rapid.T) (rows []format.Node, elements []*html.Node) {
	add := func(parent int, kind, tag string, attrs ...html.Attribute) {
		row := format.Node{ID: int32(len(rows)), Parent: int32(parent), Position: int32(len(rows)), Type: kind, Tag: tag, Host: format.None, Style: format.None}
		for _, attr := range attrs {
			row.AttrNames, row.AttrValues = append(row.AttrNames, attr.Key), append(row.AttrValues, attr.Val)
		}
		element := &html.Node{Type: html.DocumentNode}
		if parent != format.None {
			element.Type, element.Data, element.Attr = html.ElementNode, tag, attrs
			elements[parent].AppendChild(element)
		}
		rows, elements = append(rows, row), append(elements, element)
	}
	add(format.None, format.NodeDocument, "#document")
	add(0, format.NodeElement, "html")
	add(1, format.NodeElement, "body")
	// A page draws on few names, so that they collide.
	name := rapid.SampledFrom(rapid.SliceOfN(rapid.SampledFrom(oddNames), 1, 4).Draw(t, "names"))
	for range rapid.IntRange(1, 20).Draw(t, "elements") {
		var attrs []html.Attribute
		for _, key := range []string{"id", "data-testid", "class"} {
			if rapid.IntRange(0, 3).Draw(t, "has "+key) == 3 {
				attrs = append(attrs, html.Attribute{Key: key, Val: strings.Join(rapid.SliceOfN(name, 1, 2).Draw(t, key), " ")})
			}
		}
		tag := rapid.SampledFrom([]string{"div", "li", "main", "my-card", "o:p"}).Draw(t, "tag")
		add(rapid.IntRange(2, len(rows)-1).Draw(t, "parent"), format.NodeElement, tag, attrs...)
	}
	return rows, elements
}

func TestASelectorMatchesItsElementAndAUniqueOneNoOther(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "capture")
	rapid.Check(t, func(t *rapid.T) {
		rows, elements := drawPage(t)
		writer := format.NewWriter(nil)
		format.Add(writer, format.Snapshots, []format.Snapshot{{}})
		format.Add(writer, format.Nodes, rows)
		defer func() { _ = os.RemoveAll(dir) }()
		if _, err := writer.Commit(dir, format.Manifest{}); err != nil {
			t.Fatal(err)
		}
		capture, err := replay.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		matches := func(selector string) []*html.Node {
			parsed, err := cascadia.Parse(selector)
			if err != nil {
				t.Fatalf("%q: %v", selector, err)
			}
			return cascadia.QueryAll(elements[0], parsed)
		}
		p := &Pass{Capture: capture, Visit: capture.Visits()[0], facts: newFacts(capture, &ignoreList{})}
		p.enter(p.Visit)
		for id := 1; id < len(elements); id++ {
			n := capture.Snapshot(0).Node(int32(id))
			for _, selector := range []string{p.Selector(n), Label(n)} {
				if !slices.Contains(matches(selector), elements[id]) {
					t.Fatalf("%q misses its element, %v", selector, elements[id].Attr)
				}
			}
			if unique := p.UniqueSelector(n); !slices.Equal(matches(unique), elements[id:id+1]) {
				t.Fatalf("%q matches %d elements, for %v", unique, len(matches(unique)), elements[id].Attr)
			}
		}
	})
}
