package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/recording/session"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/walk"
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

// Walk prepares the app, records a walk of it into a new run, and judges the recording.
func (j *Judge) Walk(ctx context.Context, job WalkJob) (*result.Run, error) {
	defer RelaxGC()()
	resolver := targets.Resolver{Root: job.Root}
	defer resolver.Close()
	entry, err := resolver.Entry(job.Target)
	if err != nil {
		return nil, err
	}
	job.Settings.BaseURL, job.Options.Target = entry.URL, entry.Name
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
	return j.ReplayWalk(context.WithoutCancel(ctx), run, dir, true)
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
	if stores := state.Origins; len(stores) > 0 && !slices.ContainsFunc(stores, func(s session.LocalStore) bool { return s.Origin == origin }) {
		_, _ = fmt.Fprintf(job.Log, "pagereel: warning: %s holds localStorage or IndexedDB for %q, not for %s, so it is not restored\n", job.Settings.StorageState, stores[0].Origin, origin)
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
	// A file, unlike a pipe, lets a server that the command leaves running go on writing.
	output, err := os.CreateTemp("", "pagereel-pre-")
	if err != nil {
		return err
	}
	defer func() { _, _ = output.Close(), os.Remove(output.Name()) }()
	shell.Stdout, shell.Stderr = output, output
	err = shell.Run()
	if printed, _ := os.ReadFile(output.Name()); len(printed) > 0 && job.Log != nil {
		scrubber := scrub.New(job.Options.SecretParams...)
		scrubber.AddArguments(job.Settings.Pre)
		_, _ = io.WriteString(job.Log, scrubber.Text(string(printed)))
	}
	if err != nil {
		return fmt.Errorf("the --pre command failed, so nothing was walked: %w", err)
	}
	return nil
}
