package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
)

// loadsForRandom is how many loads --loads adds for a page that drew random numbers, since two draws often agree.
const loadsForRandom = 2

// RepeatsOf returns the folders of the further loads that were made for a capture of a run, in order.
func RepeatsOf(captureDir string) (dirs []string) {
	folder := repeatsFolder(captureDir)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if dir := filepath.Join(folder, entry.Name()); entry.Name()[0] != '.' && store.IsCapture(dir) {
			dirs = append(dirs, dir)
		}
	}
	// The names are numbers, so a shorter one comes first.
	slices.SortStableFunc(dirs, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	return dirs
}

// RepeatDir is the folder for a capture's nth load, from 2.
func RepeatDir(captureDir string, n int) string {
	return filepath.Join(repeatsFolder(captureDir), fmt.Sprint(n))
}

// repeatsFolder lies beside the run's captures, so that nothing that lists those meets a further load.
func repeatsFolder(captureDir string) string {
	if absolute, err := filepath.Abs(captureDir); err == nil {
		captureDir = absolute
	}
	return filepath.Join(captureDir, "..", "..", "loads", filepath.Base(captureDir))
}

// repeat records the further loads of the pages of one call of Record. loads is as in Batch.
func (r *Recorder) repeat(ctx context.Context, recorded []Recorded, loads int) error {
	measured := slices.DeleteFunc(slices.Clone(recorded), func(one Recorded) bool { return one.Manifest.NotMeasured != "" })
	viewsOf := map[int][]Recorded{}
	for _, one := range measured {
		viewsOf[one.Page] = append(viewsOf[one.Page], one)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.width())
	for _, first := range measured {
		if first.Manifest.Profile.Name != profilesOf(first.source)[0] {
			continue
		}
		if loads == 0 {
			// Steps may write, and nobody asked for them to run again.
			first.source.Options.Steps = nil
		}
		further := furtherLoads(viewsOf[first.Page], loads)
		r.count(0, further)
		for n := range further {
			group.Go(func() error { return r.repeatOne(ctx, first, n+2) })
		}
	}
	return group.Wait()
}

// furtherLoads is how many loads a page needs beyond its measured views.
func furtherLoads(views []Recorded, loads int) int {
	random := slices.ContainsFunc(views, func(one Recorded) bool { return one.Manifest.DrewRandom })
	switch {
	case loads > 1 && random:
		return loads - 1 + loadsForRandom
	case loads > 1:
		return loads - 1
	// Another profile shows which texts and styles vary, but its canvas has other pixels anyway.
	case loads == 0 && random && (len(views) == 1 || slices.ContainsFunc(views, drewOnCanvas)):
		return 1
	}
	return 0
}

func drewOnCanvas(one Recorded) bool {
	reader, err := format.Open(one.Dir)
	if err != nil {
		return false
	}
	events, _ := format.Read(reader, format.Events)
	return slices.ContainsFunc(events, func(e format.Event) bool { return e.Type == format.EventCall && e.Name == "canvas" })
}

// repeatOne records a capture's nth load, unless the run holds it. Only the end of ctx is an error.
func (r *Recorder) repeatOne(ctx context.Context, first Recorded, n int) error {
	dir := RepeatDir(first.Dir, n)
	if !store.IsCapture(dir) && ctx.Err() == nil {
		options := first.source.Options
		options.ID, options.Target, options.Profile = fmt.Sprint(first.Manifest.ID, "-", n), first.source.Target, first.Manifest.Profile.Name
		options.Brief = true
		_, _ = r.Capture(ctx, first.source.URL, dir, options)
	}
	if reader, err := format.Open(dir); err != nil || reader.Manifest.NotMeasured != "" {
		_ = os.RemoveAll(dir)
	}
	r.count(1, 0)
	return context.Cause(ctx)
}
