// Package suite records the checkpoints of a test suite, whose workers each relay their pages to a process of ours.
package suite

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/web/address"
)

// Suite is one invocation of a test runner. Each of its workers has an equal one.
type Suite struct {
	Store store.Store
	// StartedAt and Runner, the runner's process id, tell it from every other.
	StartedAt time.Time
	Runner    int
	// Shard is I/N, or "" for the whole suite.
	Shard   string
	Tags    map[string]string
	Options capture.Options
	// Judge gives the gated run of some captures.
	Judge func(dirs []string) (*result.Run, error)

	joining sync.Mutex
	run     *store.Run
}

func (s *Suite) shared() store.Shared {
	tags := map[string]string{"via": "playwright"}
	maps.Copy(tags, s.Tags)
	if s.Shard != "" {
		tags[store.ShardTag] = s.Shard
	}
	suffix := fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, s.Runner, s.Shard)))[:5]
	return store.Shared{Kind: format.KindScan, StartedAt: s.StartedAt, Suffix: suffix, Tags: tags}
}

// join comes with the first checkpoint, so that a suite with none leaves no run.
func (s *Suite) join() (_ *store.Run, err error) {
	s.joining.Lock()
	defer s.joining.Unlock()
	if s.run == nil {
		s.run, err = s.shared().Join(s.Store)
	}
	return s.run, err
}

// Finish marks the run complete, and joins it with the other shards if the store has them. It returns what to tell the user, if anything.
func (s *Suite) Finish(ctx context.Context, testsFailed bool) (string, error) {
	run, err := s.shared().Find(s.Store)
	if run == nil && s.Shard != "" {
		// The other shards wait for this one, even if it is empty.
		run, err = s.join()
	}
	if run == nil || err != nil {
		return "", err
	}
	run.EndedAt, run.TestsFailed = time.Now().UTC(), testsFailed
	if err := run.Finish(); err != nil {
		return "", err
	}
	if run.Release(); s.Shard != "" {
		joined, err := s.Store.JoinShards(ctx, false)
		if err != nil || len(joined) == 0 {
			return fmt.Sprintf("shard %s has %s in the run %s, which `pagereel join` makes one with the other shards in %s, unless the last of them does",
				s.Shard, words.Count(run.Recorded, "checkpoint"), run.ID, s.Store.Dir), err
		}
		run = joined[len(joined)-1]
	}
	return fmt.Sprintf("%s in the run %s; `pagereel replay` judges it", words.Count(run.Recorded, "checkpoint"), run.ID), nil
}

// Checkpoint is one call of reel.checkpoint.
type Checkpoint struct {
	// Project may be "". Test is the file, the groups and the title, and Line is where it stands in that file.
	Project string
	Test    []string
	Line    int
	// Name is unique within one attempt at the test, in which Index counts from 0.
	Name  string
	Index int
	// Repeat counts the runs that --repeat-each adds, and Retry the attempts before this one.
	Repeat, Retry int
	// Watch has the page watched for what lasts.
	Watch bool
	// Ending is true when the end of the test asked for it, and nobody awaits its error.
	Ending bool
}

func (c Checkpoint) title() string {
	return strings.TrimPrefix(strings.Join(slices.Concat([]string{c.Project}, c.Test, []string{c.Name}), " › "), " › ")
}

// prefix starts the folder's name for each checkpoint of the test, and sorts them as the files have them.
func (c Checkpoint) prefix() string {
	place := fmt.Sprint(c.Project, c.Test[:min(1, len(c.Test))])
	return fmt.Sprintf("%s-%05d-%.6x-", store.Slug(place), c.Line, sha256.Sum256(fmt.Appendf(nil, "%q %q", c.Project, c.Test)))
}

// unstored is a checkpoint that has been read. It writes the capture, and returns its folder.
type unstored func() (dir string, err error)

// read takes a checkpoint of the page. The last attempt at a test is the one that counts.
func (s *Suite) read(page *capture.Page, c Checkpoint) (unstored, error) {
	run, err := s.join()
	if err != nil {
		return nil, err
	}
	id, dir := run.NamedSlot(fmt.Sprintf("%s%03d", c.prefix(), c.Index))
	switch {
	case c.Repeat > 0:
		// A repeat is another load of the same version, which shows compare what is unstable.
		id, dir = fmt.Sprint(id, "-", c.Repeat+1), pipeline.RepeatDir(dir, c.Repeat+1)
		err = store.Remove(dir)
	case c.Retry > 0 && c.Index == 0:
		err = run.Discard(c.prefix())
	case c.Watch:
		err = store.Remove(dir)
	}
	if err != nil {
		return nil, err
	}
	options := capture.Options{ID: id, Target: c.title(), Key: address.TestKey + c.title(), Brief: !c.Watch}
	write, err := page.Read(options)
	if c.Ending && errors.Is(err, capture.ErrNavigated) {
		// A test often ends on the click that leaves its page.
		write, err = page.Read(options)
	}
	if c.Ending && c.Repeat == 0 && err != nil {
		// The test passes as before, so the run must say what it did not see.
		_, unsaved := format.NewWriter(nil).Commit(dir, format.Manifest{
			ID: id, Kind: format.KindScan, StartedAt: time.Now().UTC(), Target: options.Target, URL: address.WithKey("about:blank", options.Key),
			NotMeasured: err.Error(), Options: format.Options{Borrowed: true},
		})
		err = errors.Join(err, unsaved)
	}
	if err != nil {
		return nil, err
	}
	return func() (string, error) {
		_, err := write(dir)
		return dir, err
	}, nil
}
