package fleet

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
)

func TestWorkersRecordFurtherLoadsBriefly(t *testing.T) {
	s := newScene(t, longAckWait)
	var brief atomic.Int32
	s.work(s.connect(), func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
		if options.Brief {
			brief.Add(1)
		}
		return s.standIn(ctx, url, dir, options)
	})
	batch := s.batch(1)
	batch.Loads = 3
	if stored := pipeline.RepeatsOf(s.capture(batch)[0].Dir); len(stored) != 2 || brief.Load() != 2 {
		t.Errorf("%d brief loads gave %v", brief.Load(), stored)
	}
}
