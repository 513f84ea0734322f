package replay

import (
	"errors"
	"fmt"

	"github.com/pagereel/pagereel/internal/format"
)

// Ids are dense but for nodes that came and went between snapshots. The bound
// keeps a damaged id from sizing an index.
const maxUnrecordedNodes = 1 << 21

// validate checks, once, the references that the views follow without checking.
func validate(r *format.Page, properties int) error {
	snapshots := int32(len(r.Snapshots))
	inOrder := func(s format.Span) bool { return 0 <= s.First && s.First <= s.Last && s.Last < snapshots }
	return errors.Join(
		every(format.Snapshots, r.Snapshots, func(i int, s *Moment) bool {
			return s.ID == int32(i) && (i == 0 || s.Visit >= r.Snapshots[i-1].Visit) && s.HitsFrom <= s.ID && s.RulesFrom <= s.ID
		}),
		every(format.Nodes, r.Nodes, func(_ int, n *format.Node) bool {
			return inOrder(n.Span) && n.ID >= 0 && int(n.ID) < len(r.Nodes)+maxUnrecordedNodes && int(n.Style) < len(r.Styles) &&
				len(n.AttrNames) == len(n.AttrValues)
		}),
		every(format.Styles, r.Styles, func(i int, s *format.Style) bool {
			for _, value := range s.Values {
				if value < 0 || int(value) >= len(r.StyleValues) {
					return false
				}
			}
			return s.ID == int32(i) && len(s.Values) == properties
		}),
		every(format.Boxes, r.Boxes, func(_ int, b *Box) bool { return inOrder(b.Span) && len(b.Lines)%4 == 0 }),
		every(format.Hits, r.Hits, func(i int, h *Hit) bool { return i == 0 || h.Snapshot >= r.Hits[i-1].Snapshot }),
		every(format.Actions, r.Actions, func(i int, a *Action) bool { return a.ID == int32(i) }),
	)
}

func every[R any](table format.Table[R], rows []R, valid func(int, *R) bool) error {
	for i := range rows {
		if !valid(i, &rows[i]) {
			return fmt.Errorf("%s: row %d is out of order or refers to a row that does not exist", table.File(), i)
		}
	}
	return nil
}
