package comparison

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/result"
)

// sideTag tells the runs of a comparison's live sides from each other.
const sideTag = "side"

// liveLoads is how often a live side's pages are loaded, so that what is unstable shows.
const liveLoads = 2

// side is one version, on its way from an argument to judged captures.
type side struct {
	// role is BEFORE or AFTER.
	role, ref string
	live      bool
	selection pipeline.Selection

	run         *result.Run
	interrupted bool
	// pages holds the views of each page, in all profiles.
	pages map[string][]*result.View
}

// resolve finds a stored side, and checks that a live one can be recorded.
func (j Job) resolve(role, ref string) (*side, error) {
	s := &side{role: role, ref: ref, live: isTarget(ref)}
	var err error
	switch {
	case strings.TrimSpace(ref) == "":
		return nil, fmt.Errorf("%s is empty; name a run, a folder or an address", role)
	case s.live:
		resolver := targets.Resolver{Root: j.Batch.Root}
		defer resolver.Close()
		_, err = resolver.Resolve([]string{ref})
	default:
		var selections []pipeline.Selection
		if selections, err = pipeline.Select(j.Batch.Store, []string{ref}); err == nil {
			s.selection = selections[0]
		} else if ref != "latest" && !strings.Contains(ref, "=") && !pipeline.IsRecording(ref) {
			err = fmt.Errorf("%w. Nor is it a file, a folder or a web address to record", err)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", role, err)
	}
	return s, nil
}

// isTarget reports whether ref names something to record, and not a recording.
func isTarget(ref string) bool {
	if ref == "latest" || pipeline.IsRecording(ref) {
		return false
	}
	_, noFile := os.Stat(ref)
	_, noAddress := targets.URL(ref)
	return noFile == nil || noAddress == nil || strings.Contains(ref, "://")
}

// checkSides rejects what no recording could make comparable, before any is made.
func (j Job) checkSides(before, after *side) error {
	if b := j.Batch; before.live && after.live && (len(b.Targets)+len(b.Sitemaps) > 0 || b.Resume) {
		return errors.New("--urls, --sitemap and --resume speak of one recording, and both sides are live; use --crawl, or record each side with `pagereel capture` and compare the runs")
	}
	for _, pair := range [][2]*side{{before, after}, {after, before}} {
		if run := pair[0].selection.Run; run != nil && run.Kind == format.KindWalk && pair[1].live {
			return fmt.Errorf("%s is a walk, which compares only with another walk; record %s with `pagereel walk`, and name its run", pair[0].role, pair[1].role)
		}
	}
	return nil
}

// record makes a live side a stored one. tags are those that the user gave.
func (j Job) record(s *side, tags map[string]string) error {
	batch := j.Batch
	if batch.Loads = cmp.Or(batch.Loads, liveLoads); targets.IsStorybook(s.ref) {
		batch.Storybook = s.ref
	} else {
		batch.Targets = append([]string{s.ref}, batch.Targets...)
	}
	batch.Tags = map[string]string{sideTag: strings.ToLower(s.role)}
	maps.Copy(batch.Tags, tags)
	run, recorded, err := j.Record(batch)
	if err != nil {
		return fmt.Errorf("%s: %w", s.role, err)
	}
	s.selection = pipeline.WholeRun(run, recorded)
	return nil
}

// described names the side for the output.
func (j Job) described(s *side) result.Side {
	scrubber := scrub.New(j.Batch.Options.SecretParams...)
	scrubber.AddURL(s.ref)
	described := result.Side{Name: scrubber.Text(s.ref), Views: map[string]*result.View{}}
	if run := s.selection.Run; run != nil {
		if described.Run = run.ID; s.ref == "latest" {
			described.Name = run.ID
		}
	}
	for _, view := range s.run.Views {
		described.Views[view.Capture] = view
	}
	return described
}

func (s *side) indexPages() {
	s.pages = map[string][]*result.View{}
	for _, view := range s.readable() {
		s.pages[view.Page] = append(s.pages[view.Page], view)
	}
}

// isWalk reports whether the view is that of a walk.
func (s *side) isWalk(view *result.View) bool { return s.walkOf(view) != nil }

func (s *side) walkOf(view *result.View) *result.Walk {
	for _, w := range s.run.Walks {
		if w.View == view {
			return w
		}
	}
	return nil
}

// shows reports whether a view is of the app. A walk that could not judge some control still has its states.
func (s *side) shows(view *result.View) bool {
	if w := s.walkOf(view); w != nil {
		return !w.Graph.Load.TurnedAway && w.Graph.Load.Starved == "" && w.Graph.Partial == "" && len(w.Graph.Nodes) > 0
	}
	return view.NotMeasured == ""
}

// otherLoads lists the folders of all other recordings of the view's page.
func (s *side) otherLoads(view *result.View) (dirs []string) {
	for _, sibling := range s.pages[view.Page] {
		if sibling.Target != view.Target || s.isWalk(sibling) != s.isWalk(view) {
			continue
		}
		dirs = append(dirs, pipeline.RepeatsOf(sibling.Dir)...)
		if sibling != view && sibling.NotMeasured == "" {
			dirs = append(dirs, sibling.Dir)
		}
	}
	return dirs
}
