package replay_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/replay"
)

func node(id, parent, position, first, last int32, tag string) format.Node {
	return format.Node{
		ID: id, Span: format.Span{First: first, Last: last}, Parent: parent, Position: position,
		Type: format.NodeElement, Tag: tag, Host: format.None, Style: format.None,
	}
}

func open(t *testing.T, page format.Page) (*replay.Capture, error) {
	t.Helper()
	for id, visit := range []int32{0, 0, 0, 1} {
		page.Snapshots = append(page.Snapshots, format.Snapshot{ID: int32(id), Visit: visit})
	}
	dir, writer := filepath.Join(t.TempDir(), "capture"), format.NewWriter(nil)
	page.AddTo(writer)
	if _, err := writer.Commit(dir, format.Manifest{}); err != nil {
		t.Fatal(err)
	}
	return replay.Open(dir)
}

func TestEachSnapshotIsTheRowsThatHoldInIt(t *testing.T) {
	c, err := open(t, format.Page{
		Nodes: []format.Node{
			node(0, format.None, 0, 0, 3, "root"),
			node(1, 0, 0, 0, 0, "a"), node(1, 0, 1, 1, 3, "a"),
			node(2, 1, 0, 0, 1, "b"),
			node(3, 0, 0, 1, 3, "c"),
			// Each other's parents, so in no tree.
			node(4, 5, 0, 0, 3, "x"), node(5, 4, 0, 0, 3, "y"),
		},
		Boxes: []format.Box{{Node: 1, Span: format.Span{First: 0, Last: 1}, Y: 5}, {Node: 1, Span: format.Span{First: 3, Last: 3}, Y: 9}},
	})
	if err != nil || len(c.Visits()) != 2 {
		t.Fatal(err)
	}
	// Later snapshots are asked first: none may depend on the order of use.
	for _, want := range []struct {
		id   int32
		tags string
		y    float64
	}{{2, "root c a", 0}, {3, "root c a", 9}, {0, "root a b", 5}, {1, "root c a b", 5}} {
		s := c.Snapshot(want.id)
		var tags []string
		for i := range s.Len() {
			tags = append(tags, s.At(i).Tag())
		}
		if got := strings.Join(tags, " "); got != want.tags || s.Node(1).Rect().Y != want.y || s.Node(4).Exists() {
			t.Errorf("snapshot %d is %q with a at y %v", want.id, got, s.Node(1).Rect().Y)
		}
	}
	if c.Status(replay.Hits) != replay.Absent {
		t.Error("evidence that the manifest does not list is not absent")
	}
}

func TestDanglingReferencesAreRefused(t *testing.T) {
	styled := node(0, format.None, 0, 0, 0, "root")
	styled.Style = 3
	for name, row := range map[string]format.Node{
		"a huge id": node(1<<30, format.None, 0, 0, 0, "root"), "no such snapshot": node(0, format.None, 0, 0, 9, "root"), "no such style": styled,
	} {
		if _, err := open(t, format.Page{Nodes: []format.Node{row}}); err == nil || !strings.Contains(err.Error(), "nodes.arrow") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
