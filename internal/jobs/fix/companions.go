package fix

import (
	"context"
	"slices"
)

// tryWithCompanions tries a change together with fixes for the faults that it
// uncovered, as unlocking a page uncovers those below the fold. It keeps all or none.
func (s *search) tryWithCompanions(ctx context.Context, c *change, uncovered []fault) (kept bool, err error) {
	var companions []*change
	for _, f := range uncovered {
		companions = propose(companions, f)
	}
	// A fault of the change's own kind is more likely its doing, and a narrower rule is the cure for that.
	unfit := func(other *change) bool { return other.rejected != "" || other.faults[0].Kind == c.faults[0].Kind }
	if len(companions) == 0 || slices.ContainsFunc(companions, unfit) {
		return false, nil
	}
	for _, companion := range companions {
		companion.scope = schemeScope(companion.faults)
	}
	together := append([]*change{c}, companions...)
	if failed, err := s.trial(ctx, together); failed != nil || err != nil {
		return false, err
	}
	s.kept, s.companions = append(s.kept, together...), append(s.companions, companions...)
	return true, nil
}
