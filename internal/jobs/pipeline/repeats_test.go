package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
)

// scriptedPage records with no browser. Words in the address say what the page does.
type scriptedPage struct {
	further []string
	// onFurther, if set, may fail a further load.
	onFurther func(*format.Manifest) error
}

func (p *scriptedPage) record(_ context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
	manifest := format.Manifest{
		ID: options.ID, Kind: format.KindScan, URL: url, Profile: format.Profile{Name: options.Profile}, DrewRandom: strings.Contains(url, "random"),
	}
	if options.Brief {
		p.further = append(p.further, fmt.Sprint(options.Profile, " steps=", len(options.Steps)))
		if p.onFurther != nil {
			if err := p.onFurther(&manifest); err != nil {
				return manifest, err
			}
		}
	}
	var page format.Page
	if strings.Contains(url, "canvas") {
		page.Events = []format.Event{{Type: format.EventCall, Name: "canvas"}}
	}
	writer := format.NewWriter(nil)
	page.AddTo(writer)
	return writer.Commit(dir, manifest)
}

func (p *scriptedPage) batch(t *testing.T, path string, loads int, profiles ...string) Batch {
	return Batch{
		Store: store.Store{Dir: t.TempDir()}, Targets: []string{"http://127.0.0.1:1/" + path}, Profiles: profiles, Loads: loads,
		Options: capture.Options{Steps: []capture.Step{{Click: "#buy"}}}, Remote: p.record, Jobs: 1,
	}
}

func TestWhichPagesGetFurtherLoads(t *testing.T) {
	for _, c := range []struct {
		page     string
		loads    int
		profiles []string
		want     []string
	}{
		{"canvas", 0, []string{"phone-light"}, nil},
		{"random", 0, nil, nil},
		{"random", 0, []string{"phone-light"}, []string{"phone-light steps=0"}},
		{"random-canvas", 0, nil, []string{"desktop-light steps=0"}},
		{"random-canvas", 1, nil, nil},
		{"plain", 2, []string{"phone-light", "desktop-light"}, []string{"phone-light steps=1"}},
		{"random", 3, nil, slices.Repeat([]string{"desktop-light steps=1"}, 4)},
	} {
		var page scriptedPage
		run, recorded, err := Capture(t.Context(), page.batch(t, c.page, c.loads, c.profiles...))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(c.want, page.further); diff != "" {
			t.Errorf("%s, --loads %d: %s", c.page, c.loads, diff)
		}
		stored := 0
		for _, one := range recorded {
			stored += len(RepeatsOf(one.Dir))
		}
		if stored != len(c.want) || run.Recorded != len(recorded) {
			t.Errorf("%s, --loads %d: %d further loads are stored, and the run counts %d captures", c.page, c.loads, stored, run.Recorded)
		}
	}
}

func TestFailedFurtherLoadsAreDroppedAndResumeKeepsTheRest(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var page scriptedPage
	page.onFurther = func(manifest *format.Manifest) error {
		switch len(page.further) {
		case 2:
			interrupt()
			return context.Canceled
		case 3:
			manifest.NotMeasured = "the page crashed"
		case 4:
			return errors.New("the browser is gone")
		}
		return nil
	}
	batch := page.batch(t, "plain", 5, "desktop-light")
	if _, _, err := Capture(ctx, batch); !errors.Is(err, ErrInterrupted) {
		t.Fatalf("got %v", err)
	}
	batch.Resume = true
	run, recorded, err := Capture(t.Context(), batch)
	if err != nil || !run.Complete {
		t.Fatal(err)
	}
	var names []string
	for _, dir := range RepeatsOf(recorded[0].Dir) {
		names = append(names, filepath.Base(dir))
	}
	if !slices.Equal(names, []string{"2", "5"}) || len(page.further) != 5 {
		t.Errorf("%d loads left %v", len(page.further), names)
	}
}
