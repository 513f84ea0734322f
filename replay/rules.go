package replay

import (
	"errors"
	"fmt"
	"sync"

	"github.com/pagereel/pagereel/internal/format"
)

// Cascade is the CSS of one snapshot.
type Cascade struct {
	// Sheets and Rules hold those of the whole capture, indexed by id.
	Sheets []Sheet
	Rules  []Rule
	// Uses and Matches are the snapshot's own, in cascade order.
	Uses    []SheetUse
	Matches []RuleMatch
}

func lazyRules(reader *format.Reader) func() (*Cascade, error) {
	return sync.OnceValues(func() (*Cascade, error) {
		var t Cascade
		err := errors.Join(
			read(reader, format.Sheets, &t.Sheets),
			read(reader, format.Rules, &t.Rules),
			read(reader, format.SheetUses, &t.Uses),
			read(reader, format.RuleMatches, &t.Matches),
		)
		if err != nil {
			return nil, err
		}
		isSheet := func(id int32) bool { return id >= 0 && int(id) < len(t.Sheets) }
		err = errors.Join(
			every(format.Rules, t.Rules, func(i int, r *Rule) bool { return r.ID == int32(i) && isSheet(r.Sheet) }),
			every(format.SheetUses, t.Uses, func(_ int, u *SheetUse) bool { return isSheet(u.Sheet) }),
			every(format.RuleMatches, t.Matches, func(_ int, m *RuleMatch) bool {
				return m.Rule >= 0 && int(m.Rule) < len(t.Rules) && len(m.VarNames) == len(m.VarValues)
			}),
		)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", reader.Name, err)
		}
		return &t, nil
	})
}

// Cascade returns the stylesheets and rule matches that were last read at or
// before this snapshot. The first call on a capture reads them from disk.
func (s *Snapshot) Cascade() (Cascade, error) {
	all, err := s.visit.capture.rules()
	if err != nil {
		return Cascade{}, err
	}
	return Cascade{
		Sheets:  all.Sheets,
		Rules:   all.Rules,
		Uses:    where(all.Uses, func(u *SheetUse) bool { return u.Snapshot == s.RulesFrom }),
		Matches: where(all.Matches, func(m *RuleMatch) bool { return m.Snapshot == s.RulesFrom }),
	}, nil
}
