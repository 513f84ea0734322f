package capture

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/capture/internal/walker"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/recording/steps"
	"github.com/pagereel/pagereel/internal/walk"
)

// WalkSettings say how an app is walked; docs/walk.md describes each.
type WalkSettings = walk.Settings

// WalkField is what to type into the fields that match a selector.
type WalkField = walk.Field

// WalkOptions are the parts of a walk that are not stored as its settings.
type WalkOptions struct {
	// ID is a name for the capture; random by default.
	ID string
	// Target, Headers, Redact and SecretParams are as in Options.
	Target       string
	Headers      map[string]string
	Redact       []string
	SecretParams []string
	// Steps lead to where the walk starts.
	Steps []Step
	// Progress, when set, is called after each control.
	Progress func(states, tried, waiting int)
}

// DefaultWalk returns the settings of a walk of url with no flags.
func DefaultWalk(url string) WalkSettings {
	settings := walk.Defaults()
	settings.BaseURL = url
	return settings
}

// Walk tries the controls of an app and writes a capture to the new folder dir.
//
// A walk that ends early, because ctx ended or the page died, is no error: its
// capture keeps the work so far, with the evidence of actions marked truncated.
// An error means that no capture was written. Walk never runs settings.Pre.
func (b *Browser) Walk(ctx context.Context, settings WalkSettings, dir string, options WalkOptions) (Manifest, error) {
	tabOptions, err := options.forTab(settings)
	if err = errors.Join(err, steps.Validate(options.Steps)); err != nil {
		return Manifest{}, err
	}
	t, err := tab.Open(ctx, b.chrome, tabOptions)
	if err != nil {
		return Manifest{}, err
	}
	defer t.Close()
	if options.Progress == nil {
		options.Progress = func(int, int, int) {}
	}
	learnSettings(t.Scrubber, settings)
	rec, err := walker.Run(t, settings, options.Steps, options.Progress)
	if rec == nil {
		return Manifest{}, errors.New(t.Scrubber.Text(fmt.Sprintf("%s could not be walked: %v", settings.BaseURL, err)))
	}
	if err != nil {
		why, _, _ := strings.Cut(err.Error(), "\n")
		t.Mark(format.EvidenceActions, format.Truncated, why)
	}
	stored := withhold(t.Scrubber, rec)
	writer, manifest := t.Finish()
	rec.AddTo(writer)
	manifest.Kind, manifest.ID = format.KindWalk, cmp.Or(options.ID, strings.ToLower(rand.Text()[:16]))
	manifest.Target = cmp.Or(options.Target, manifest.Target)
	if manifest.Walk, err = json.Marshal(stored); err != nil {
		return Manifest{}, err
	}
	return writer.Commit(dir, manifest)
}

// learnSettings comes before the walk, so that no picture shows these secrets.
func learnSettings(scrubber *scrub.Scrubber, settings WalkSettings) {
	scrubber.Protect(walk.Token)
	scrubber.AddCommand(settings.Pre)
	for _, field := range settings.Fields {
		if field.IsSecret() {
			scrubber.AddPassword(field.Value)
		} else {
			scrubber.Keep(field.Value)
		}
	}
}

// withhold returns the settings to store, and teaches the scrubber the values that the walk showed to be secret.
func withhold(scrubber *scrub.Scrubber, rec *walk.Recording) WalkSettings {
	stored := rec.Storable()
	for i, field := range stored.Fields {
		if field.Withheld == walk.WithheldPassword || field.Withheld == walk.WithheldSecret {
			scrubber.AddPassword(rec.Settings.Fields[i].Value)
		}
	}
	for i, field := range stored.Fields {
		// A diff must never type a placeholder.
		if scrubber.Shows(field.Value) {
			stored.Fields[i] = walk.Field{Selector: field.Selector, Withheld: walk.WithheldSecret}
		}
	}
	return stored
}
