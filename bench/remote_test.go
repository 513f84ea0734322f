package bench

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/store"
)

func TestWorkersGetMorePagesThanThisMachineWould(t *testing.T) {
	served := &corpus.Site{URL: "http://shop.test", Source: corpus.Source{Name: "shop"}}
	for i := range 20 {
		served.Source.Pages = append(served.Source.Pages, fmt.Sprint(i))
	}
	run := must(store.Store{Dir: t.TempDir()}.Create(format.KindScan, nil))
	synctest.Test(t, func(t *testing.T) {
		var sent atomic.Int32
		answer := make(chan struct{})
		r := &recorder{Plan: Plan{Jobs: 1, Shard: 1, Shards: 1, Log: io.Discard}, run: run, sites: []*site{{Site: served}}}
		r.remote = pipeline.Remote{InFlight: 16, Record: func(context.Context, string, string, capture.Options) (capture.Manifest, error) {
			sent.Add(1)
			<-answer
			return capture.Manifest{}, nil
		}}
		done := make(chan error)
		go func() { done <- r.pages(t.Context()) }()
		synctest.Wait()
		if sent.Load() != 16 {
			t.Errorf("%d pages are in flight, not 16", sent.Load())
		}
		close(answer)
		if err := <-done; err != nil || sent.Load() != 40 {
			t.Errorf("%d of 40 page views were recorded: %v", sent.Load(), err)
		}
	})
}
