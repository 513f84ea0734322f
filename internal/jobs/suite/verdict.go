package suite

import (
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/internal/report/htmlreport"
	"github.com/pagereel/pagereel/internal/report/render"
)

// mostPictures keeps a test's report one that can be read.
const mostPictures = 20

// verdict is what the assertion of a test needs.
type verdict struct {
	OK bool `json:"ok"`
	// Doubtful is true when something looks wrong, and a longer watch could tell.
	Doubtful bool `json:"doubtful"`
	// Text is what `pagereel replay` would print.
	Text     string    `json:"text"`
	Pictures []picture `json:"pictures"`
}

type picture struct {
	Name string `json:"name"`
	JPEG []byte `json:"jpeg"`
}

func (s *Suite) judge(dirs []string) (*verdict, error) {
	run, err := s.Judge(dirs)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	if err := render.Text(&text, run); err != nil {
		return nil, err
	}
	judged := &verdict{OK: run.Code().OK(), Text: text.String(), Pictures: []picture{}}
	for _, sum := range run.Totals() {
		judged.Doubtful = judged.Doubtful || sum.Reasons["network-busy"]+sum.Reasons["not-observed-long-enough"] > 0
	}
	for _, f := range run.Findings {
		if !run.Fails(f) || len(judged.Pictures) == mostPictures {
			continue
		}
		jpeg, err := htmlreport.PictureAt(f.View.Dir, f.Snapshot, f.Rect)
		if err != nil {
			return nil, err
		}
		if jpeg != nil {
			judged.Pictures = append(judged.Pictures, picture{fmt.Sprintf("%s at %s", f.Kind, f.Selector), jpeg})
		}
	}
	return judged, nil
}
