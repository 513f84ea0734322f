package analyze

import (
	"time"

	"github.com/andybalholm/cascadia"

	"github.com/pagereel/pagereel/internal/base/jpegpart"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// facts caches what is derived from one capture, for all checks to share.
type facts struct {
	capture *replay.Capture
	ignore  *ignoreList
	styles  []*style
	// err is the first failure to read a part of the capture.
	err       error
	pixelTime time.Duration
	// declarations is keyed by a block's text, and specificities by a selector and what a list of them may end in.
	declarations  map[string][]css.Declaration
	specificities map[[4]string]cascadia.Specificity
	layers        map[string]int

	// The rest holds for one visit, which keeps a long walk's memory flat.
	visit    *replay.Visit
	views    []*view
	cascades map[int32]replay.Cascade
	rules    map[int32]map[int32][]*replay.RuleMatch
	pictures map[int32]*jpegpart.Picture
	samples  *textSamples
	requests *requests
}

// view caches what is derived from one state of the page. Each part is built on first use.
type view struct {
	snapshot *replay.Snapshot
	// contexts is indexed by Node.Index.
	contexts  []*context
	animated  map[int32]bool
	ignored   map[int32]bool
	names     *names
	unhitRead bool
	unhit     []replay.Node
	schemes   map[int32]bool
	derived   map[any]any
}

func newFacts(capture *replay.Capture, ignore *ignoreList) *facts {
	return &facts{capture: capture, ignore: ignore, declarations: map[string][]css.Declaration{}, specificities: map[[4]string]cascadia.Specificity{}}
}

func (f *facts) enter(visit *replay.Visit) {
	f.visit, f.views, f.samples, f.requests = visit, make([]*view, len(visit.Snapshots)), nil, nil
	f.pictures = map[int32]*jpegpart.Picture{}
	f.cascades, f.rules = map[int32]replay.Cascade{}, map[int32]map[int32][]*replay.RuleMatch{}
}

func (f *facts) view(s *replay.Snapshot) *view {
	i := int(s.ID - f.visit.Snapshots[0].ID)
	if i < 0 || i >= len(f.views) {
		return &view{snapshot: s}
	}
	if f.views[i] == nil {
		if s.Read == replay.ReadUnchanged && i > 0 {
			f.views[i] = f.view(s.Previous())
		} else {
			f.views[i] = &view{snapshot: s}
		}
	}
	return f.views[i]
}

// Derive returns what build makes of the state of the page at s, and keeps it under key for all checks.
func Derive[T any](p *Pass, s *replay.Snapshot, key any, build func() T) T {
	v := p.view(s)
	if _, built := v.derived[key]; !built {
		value := build()
		if v.derived == nil {
			v.derived = map[any]any{}
		}
		v.derived[key] = value
	}
	return v.derived[key].(T)
}
