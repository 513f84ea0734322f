package fleet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
)

// perform does a job and returns the body of its answer. A refusal is a permanent error.
func (q *Queue) perform(ctx context.Context, w Worker, message jetstream.Msg) ([]byte, error) {
	if build := message.Headers().Get(buildHeader); build != q.build {
		return nil, permanent{fmt.Errorf("version mismatch: the job is from pagereel %.40q and this worker runs %s", build, q.build)}
	}
	var j job
	decoder := json.NewDecoder(bytes.NewReader(message.Data()))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&j); err != nil {
		return nil, permanent{fmt.Errorf("the worker cannot read the job: %w", err)}
	}
	scratch, err := os.MkdirTemp("", "pagereel-job-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	switch dir := filepath.Join(scratch, "capture"); {
	case j.Record != nil:
		return w.record(ctx, j.Record, dir)
	case j.Judge != nil:
		return q.judge(ctx, j.Judge, dir)
	}
	return nil, permanent{errors.New("the job asks for nothing")}
}

func (w Worker) record(ctx context.Context, j *recordJob, dir string) ([]byte, error) {
	if err := w.Origins.admit(j.URL); err != nil {
		return nil, permanent{err}
	}
	// The browser's own gate holds the list, so it also binds redirects, steps, frames, sockets and subresources.
	options := j.Options
	options.Isolate, options.AlsoReach = true, w.Origins.exact()
	if j.Options.Isolate {
		options.AlsoReach = j.Options.AlsoReach
		for _, origin := range options.AlsoReach {
			if err := w.Origins.admit(origin); err != nil {
				return nil, permanent{err}
			}
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, jobLifetime, fmt.Errorf("the page took longer than %s", jobLifetime))
	defer cancel()
	if _, err := w.Record(ctx, j.URL, dir, options); err != nil {
		return nil, errors.New(j.scrubber().Text(err.Error()))
	}
	bundle, err := pack(dir)
	if err != nil {
		return nil, permanent{err}
	}
	return bundle, nil
}

func (q *Queue) judge(ctx context.Context, j *judgeJob, dir string) ([]byte, error) {
	judge, err := pipeline.NewJudge(pipeline.Judging{Checks: j.Checks, Config: j.Config})
	if err != nil {
		return nil, permanent{err}
	}
	var input *parcel
	err = q.persist(ctx, func() (err error) {
		input, err = q.get(ctx, inputName(j.Nonce))
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case input == nil:
		return nil, permanent{errors.New("the NATS server no longer holds the capture")}
	case input.failure != "":
		return nil, permanent{errors.New(input.failure)}
	}
	_, files, err := unpack(input.body)
	if err != nil {
		return nil, permanent{err}
	}
	if err := atomicfile.WriteDir(dir, files); err != nil {
		return nil, err
	}
	judged, err := judge.Captures(ctx, []string{dir})
	if err != nil {
		return nil, err
	}
	judged[0].Dir, judged[0].NotMeasured = "", strings.ReplaceAll(judged[0].NotMeasured, dir+string(filepath.Separator), "")
	return json.Marshal(judged[0])
}
