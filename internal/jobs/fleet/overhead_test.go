package fleet

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"testing"
	"time"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/cli/demo"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/recording/serve"
)

// BenchmarkQueueOverhead records the demo's pages one at a time, in turn directly and through the queue.
// "queued/direct" compares the two. "queued/inner" compares a queued page with its own
// recording inside the worker, which takes the browser's variation out of the ratio.
func BenchmarkQueueOverhead(b *testing.B) {
	app, err := serve.Start(corpus.Demo())
	must(b, err)
	defer func() { _ = app.Close() }()
	browser, err := capture.Launch()
	must(b, err)
	defer browser.Close()
	s := newScene(b, defaultAckWait)
	took := make(chan time.Duration, maxDeliveries)
	s.work(s.connect(), func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
		defer func(start time.Time) { took <- time.Since(start) }(time.Now())
		return browser.Record(ctx, url, dir, options)
	}, app.URL)

	var slots, bytes int64
	timed := func(record pipeline.RecordFunc, path string) time.Duration {
		address, err := url.JoinPath(app.URL, path)
		must(b, err)
		slots++
		start := time.Now()
		manifest, err := record(b.Context(), address, filepath.Join(s.store.Dir, fmt.Sprint(slots)), capture.Options{Isolate: true})
		if must(b, err); manifest.NotMeasured != "" {
			b.Fatal(manifest.NotMeasured)
		}
		for _, file := range manifest.Files {
			bytes += file.Bytes
		}
		return time.Since(start)
	}
	pages := demo.Pages()
	timed(browser.Record, pages[0])
	var direct, queued, inner time.Duration
	for i := 0; b.Loop(); i++ {
		direct += timed(browser.Record, pages[i%len(pages)])
		queued += timed(s.submitter.Record, pages[i%len(pages)])
		inner += <-took
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(queued)/float64(direct), "queued/direct")
	b.ReportMetric(float64(queued)/float64(inner), "queued/inner")
	b.ReportMetric(float64(direct.Milliseconds())/float64(b.N), "ms/page")
	b.ReportMetric(float64((queued-inner).Milliseconds())/float64(b.N), "queue-ms/page")
	b.ReportMetric(float64(bytes>>10)/float64(slots), "kB/page")
}
