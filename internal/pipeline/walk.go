package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/session"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/targets"
	"github.com/pagereel/pagereel/internal/verdict"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/walk/graph"
)

// WalkJob is one walk of a running app.
type WalkJob struct {
	// Target is the app's URL, HTML file or folder, and gives Settings.BaseURL. Root is the folder to serve a file from.
	Target, Root string

	Store    store.Store
	Tags     map[string]string
	Settings walk.Settings
	Options  capture.WalkOptions
	// CDP is the DevTools address of a browser to use instead of starting one.
	CDP string
	// Log takes warnings and the output of Settings.Pre.
	Log io.Writer
}

// Walked is a judged walk.
type Walked struct {
	Graph *graph.Graph
	// Run is the id of the run that holds it, if one does.
	Run string
	// FailedChecks counts the visual checks that failed to run, by name.
	FailedChecks map[string]int
}

// Walk prepares the app, records a walk of it into a new run, and judges the recording.
func (j *Judge) Walk(ctx context.Context, job WalkJob) (*Walked, error) {
	resolver := targets.Resolver{Root: job.Root}
	defer resolver.Close()
	entry, err := resolver.Entry(job.Target)
	if err != nil {
		return nil, err
	}
	job.Settings.BaseURL = entry.URL
	if err := errors.Join(job.Settings.Validate(), job.checkSession()); err != nil {
		return nil, err
	}
	if err := job.prepareApp(ctx); err != nil {
		return nil, err
	}
	browser, err := capture.Connect(job.CDP)
	if err != nil {
		return nil, err
	}
	defer browser.Close()
	run, err := job.Store.Create(format.KindWalk, job.Tags)
	if err != nil {
		return nil, err
	}
	var dir string
	job.Options.ID, dir = run.Slot(0, slotLabel(Page{URL: job.Settings.BaseURL}), job.Settings.Profile)
	manifest, err := browser.Walk(ctx, job.Settings, dir, job.Options)
	if err != nil {
		// An empty run would stand in the way of the latest one that has something to replay.
		return nil, errors.Join(err, os.RemoveAll(run.Dir))
	}
	if manifest.Evidence[format.EvidenceActions] != format.Truncated {
		if err := run.Finish(); err != nil {
			return nil, err
		}
	}
	// An interrupted walk is still judged, as far as it came.
	walked, err := j.ReplayWalk(context.WithoutCancel(ctx), Selection{Run: run, Dirs: []string{dir}}, true)
	if err != nil {
		return nil, err
	}
	for i := range walked.Graph.Config.Fields {
		// The scrubber takes a declared value that the app stored for a token, but a diff must type it again.
		if field := &walked.Graph.Config.Fields[i]; field.Withheld == "" {
			*field = job.Settings.Fields[i]
		}
	}
	return walked, nil
}

func (job *WalkJob) checkSession() error {
	if job.Settings.StorageState == "" {
		return nil
	}
	state, err := session.Load(job.Settings.StorageState)
	if err != nil {
		return err
	}
	origin := walk.Origin(job.Settings.BaseURL)
	if stores := state.SessionStorage; len(stores) > 0 && !slices.ContainsFunc(stores, func(s session.SessionStore) bool { return s.Origin == origin }) {
		_, _ = fmt.Fprintf(job.Log, "pagereel: warning: %s holds sessionStorage for %q, not for %s, so it is not restored\n", job.Settings.StorageState, stores[0].Origin, origin)
	}
	return nil
}

func (job *WalkJob) prepareApp(ctx context.Context) error {
	if job.Settings.Pre == "" {
		return nil
	}
	shell := exec.CommandContext(ctx, "sh", "-c", job.Settings.Pre)
	if runtime.GOOS == "windows" {
		shell = exec.CommandContext(ctx, "cmd", "/c", job.Settings.Pre)
	}
	shell.Stdout, shell.Stderr = job.Log, job.Log
	if err := shell.Run(); err != nil {
		return fmt.Errorf("the --pre command failed, so nothing was walked: %w", err)
	}
	return nil
}

// ReplayWalk classifies a recorded walk and runs the visual checks on its states. It needs no browser.
func (j *Judge) ReplayWalk(ctx context.Context, selection Selection, save bool) (*Walked, error) {
	reader, err := format.Open(selection.Dirs[0])
	if err != nil {
		return nil, err
	}
	g, err := graph.FromCapture(reader)
	if err != nil {
		return nil, err
	}
	replayed, err := j.Replay(ctx, []Selection{selection}, save)
	if err != nil {
		return nil, err
	}
	judged := replayed.Captures[0]
	if judged.NotMeasured != "" {
		return nil, errors.New(judged.NotMeasured)
	}
	g.SetVisual(judged.Findings)
	walked := &Walked{Graph: g, FailedChecks: map[string]int{}}
	if selection.Run != nil {
		walked.Run = selection.Run.ID
	}
	for _, status := range judged.Statuses {
		if status.Outcome == analyze.Failed {
			walked.FailedChecks[status.Check]++
		}
	}
	return walked, nil
}

// OpenWalk reads a graph.json, or judges the run or capture that ref names.
func (j *Judge) OpenWalk(ctx context.Context, s store.Store, ref string) (*Walked, error) {
	if info, err := os.Stat(ref); err == nil && !info.IsDir() || err != nil && filepath.Ext(ref) == ".json" {
		g, err := graph.Load(ref)
		return &Walked{Graph: g}, err
	}
	selections, err := Select(s, []string{ref})
	if err != nil {
		return nil, err
	}
	if len(selections[0].Dirs) != 1 {
		return nil, fmt.Errorf("%s is not a walk", ref)
	}
	return j.ReplayWalk(ctx, selections[0], false)
}

// SaveBaseline writes the graph to path, unless the walk failed and would replace a better one. It reports whether it did.
func (w *Walked) SaveBaseline(path string) (bool, error) {
	reachedApp := func(g *graph.Graph) bool { return g.Load.Healthy() && !g.Load.LikelyAuthWall }
	if w.Graph.Partial != "" {
		return false, nil
	}
	// An app that has a fault on every load must still be able to move its baseline on.
	if old, err := graph.Load(path); err == nil && !reachedApp(w.Graph) &&
		(reachedApp(old) || w.Graph.Coverage.EdgesWalked == 0 || w.Graph.Load.LikelyAuthWall != old.Load.LikelyAuthWall) {
		return false, nil
	}
	return true, w.Graph.Save(path)
}

// Conclude completes a verdict on the walk, and returns its exit code.
func (w *Walked) Conclude(v *graph.Verdict, found bool) int {
	v.Run, v.Coverage.FailedChecks = w.Run, w.FailedChecks
	if len(w.FailedChecks) > 0 {
		v.Verdict += fmt.Sprintf("; %d visual check(s) failed to run", len(w.FailedChecks))
	}
	switch {
	case (w.Graph.Partial != "" || v.OK && len(w.FailedChecks) > 0) && !found:
		v.OK = false
		return verdict.ExitError
	case !v.OK:
		return verdict.ExitFindings
	}
	return verdict.ExitClean
}
