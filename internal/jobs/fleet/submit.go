package fleet

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/profile"
	"github.com/pagereel/pagereel/internal/result"
)

// DefaultInFlight is how many jobs a submitter keeps with the fleet at once.
const DefaultInFlight = 64

// Record is a pipeline.RecordFunc that has a worker record the page. When no
// worker can, the capture says so and the page is not measured.
func (q *Queue) Record(ctx context.Context, url, dir string, options capture.Options) (manifest format.Manifest, err error) {
	device, err := profile.Parse(cmp.Or(options.Profile, "desktop-light"))
	if err != nil {
		return manifest, err
	}
	options.ID = cmp.Or(options.ID, strings.ToLower(rand.Text()[:16]))
	asked := &recordJob{URL: url, Options: options}
	err = q.submit(ctx, job{Record: asked}, func(answer *parcel) (err error) {
		if answer.failure == "" {
			var files map[string][]byte
			if manifest, files, err = asked.accept(answer.body, device); err == nil {
				return atomicfile.WriteDir(dir, files)
			}
			answer.failure = "a worker returned a faulty capture: " + err.Error()
		}
		manifest, err = asked.writeUnmeasured(dir, device, answer.failure)
		return err
	})
	return manifest, err
}

func (j *recordJob) accept(bundle []byte, device format.Profile) (format.Manifest, map[string][]byte, error) {
	manifest, files, err := unpack(bundle)
	if err == nil && (manifest.ID != j.Options.ID || manifest.Kind != format.KindScan || manifest.Profile != device) {
		err = errors.New("it is not the one that was asked for")
	}
	return manifest, files, err
}

func (j *recordJob) writeUnmeasured(dir string, device format.Profile, reason string) (format.Manifest, error) {
	manifest := format.Manifest{
		ID: j.Options.ID, Kind: format.KindScan, Tool: version.Number, StartedAt: time.Now().UTC(),
		Target: cmp.Or(j.Options.Target, j.URL), URL: j.URL, Profile: device, NotMeasured: reason,
		Evidence: map[format.Evidence]format.Status{},
	}
	for _, kind := range format.AllEvidence() {
		manifest.Evidence[kind] = format.Absent
	}
	writer := format.NewWriter(j.scrubber().Text)
	new(format.Page).AddTo(writer)
	return writer.Commit(dir, manifest)
}

// Judge is a pipeline.JudgeFunc that has a worker run the checks.
func (q *Queue) Judge(ctx context.Context, dir string, checks []string, config analyze.Config) (result.Capture, error) {
	reader, err := format.Open(dir)
	if err != nil {
		return result.Capture{Dir: dir, NotMeasured: err.Error()}, nil
	}
	judged := result.Describe(dir, reader.Manifest)
	events, unread := format.Read(reader, format.Events)
	judged.NoteWrites(events)
	bundle, err := pack(dir)
	if err = errors.Join(unread, err); err != nil {
		judged.NotMeasured = fmt.Sprintf("%s: %v", dir, err)
		return judged, nil
	}
	asked := &judgeJob{Nonce: rand.Text(), Checks: checks, Config: config}
	defer q.discard(ctx, inputName(asked.Nonce))
	if err := q.put(ctx, inputName(asked.Nonce), parcel{body: bundle}); err != nil {
		return judged, err
	}
	err = q.submit(ctx, job{Judge: asked}, func(answer *parcel) error {
		if answer.failure == "" && !asked.accept(answer.body, &judged) {
			answer.failure = "a worker returned a faulty analysis"
		}
		if answer.failure != "" {
			judged.NotMeasured = fmt.Sprintf("%s: %s", dir, answer.failure)
		}
		return nil
	})
	return judged, err
}

// accept takes an analysis only if it accounts for every check, since a missing one would pass for clean.
func (j *judgeJob) accept(body []byte, judged *result.Capture) bool {
	var answer result.Capture
	if json.Unmarshal(body, &answer) != nil || answer.ID != judged.ID || len(answer.Durations) != len(answer.Statuses) {
		return false
	}
	var ran []string
	for _, status := range answer.Statuses {
		ran = append(ran, status.Check)
	}
	if answer.NotMeasured == "" && !slices.Equal(slices.Sorted(slices.Values(ran)), slices.Sorted(slices.Values(j.Checks))) {
		return false
	}
	judged.NotMeasured = cmp.Or(judged.NotMeasured, answer.NotMeasured)
	judged.Findings, judged.Statuses, judged.Durations, judged.SharedTime = answer.Findings, answer.Statuses, answer.Durations, answer.SharedTime
	return true
}
