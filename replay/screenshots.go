package replay

import (
	"sync"

	"github.com/pagereel/pagereel/internal/format"
)

func lazyScreenshots(reader *format.Reader) func() ([]Screenshot, error) {
	return sync.OnceValues(func() ([]Screenshot, error) { return format.Read(reader, format.Screenshots) })
}

// Screenshots returns every picture. The first call reads them from disk.
func (c *Capture) Screenshots() ([]Screenshot, error) { return c.screenshots() }

// Screenshot returns the picture of this snapshot, or of an earlier one since
// which nothing changed; nil when there is none.
func (s *Snapshot) Screenshot() (*Screenshot, error) {
	for s != nil && !s.Pictured {
		if s.Read != ReadUnchanged {
			return nil, nil
		}
		s = s.Previous()
	}
	if s == nil {
		return nil, nil
	}
	all, err := s.visit.capture.screenshots()
	for i := range all {
		if all[i].Snapshot == s.ID {
			return &all[i], nil
		}
	}
	return nil, err
}
