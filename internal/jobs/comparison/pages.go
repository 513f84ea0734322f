package comparison

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/replay"
)

// comparePairs fills in what each pair found. Only the captures of the pairs in hand are in memory.
func (j Job) comparePairs(ctx context.Context, m matching, pairs []*pair) error {
	defer pipeline.RelaxGC()()
	var group errgroup.Group
	// The job's own number may be sized for a fleet.
	group.SetLimit(min(cmp.Or(j.Judging.Jobs, runtime.NumCPU()), runtime.NumCPU()))
	var mu sync.Mutex
	done := 0
	for _, p := range pairs {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if err := j.comparePair(m, p); err != nil {
				p.found, p.after.NotMeasured = compare.Result{}, "the two could not be compared: "+err.Error()
			}
			mu.Lock()
			defer mu.Unlock()
			if done++; j.Progress != nil {
				j.Progress(done, len(pairs))
			}
			return nil
		})
	}
	return group.Wait()
}

// comparePair reads a page's other loads only when there is a difference for them to explain.
func (j Job) comparePair(m matching, p *pair) (err error) {
	defer func() {
		// As with a check, one page's fault must not cost the others their result.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	var before, after compare.Side
	if before.Capture, err = replay.Open(p.before.Dir); err != nil {
		return err
	}
	if after.Capture, err = replay.Open(p.after.Dir); err != nil {
		return err
	}
	options := compare.Options{Ignore: j.Judging.Config.Ignore}
	if p.found, err = compare.Pages(before, after, options); err != nil || len(p.found.Changes)+len(p.findings) == 0 {
		return err
	}
	before.Others, after.Others = p.open(m.before.otherLoads(p.before)), p.open(m.after.otherLoads(p.after))
	if len(before.Others)+len(after.Others) == 0 {
		return nil
	}
	informed, err := compare.Pages(before, after, options)
	if err != nil {
		p.lacks(err)
		return nil
	}
	p.found = informed
	return nil
}

func (p *pair) open(dirs []string) (captures []*replay.Capture) {
	for _, dir := range dirs {
		if capture, err := replay.Open(dir); err != nil {
			p.lacks(err)
		} else {
			captures = append(captures, capture)
		}
	}
	return captures
}

func (p *pair) lacks(otherLoad error) {
	p.after.Gaps = append(p.after.Gaps, "another load could not be read, so what is unstable may show as a change: "+otherLoad.Error())
}
