package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/pagereel/pagereel/bench/internal/mutate"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/recording/onlooker"
	"github.com/pagereel/pagereel/internal/recording/serve"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/replay"
)

const (
	replayLimit, growthLimit = 5, 12
	// realSource has realPage, of about 1,300 elements.
	realSource, realPage = "flask-docs", "tutorial/blog.html"
)

// realEdit moves nearly everything on the page.
var realEdit = mutate.Edit{
	Rule: mutate.Rule{Selector: "div.body p, div.body dd, div.body li", Block: "line-height: 1.4;"}, Property: "line-height", After: "1.6",
}

// compareVersions times compare in this process and on one core, since starting a process would hide most of a ratio.
func (l *lab) compareVersions() error {
	onCorpus, err := l.realPair()
	if err != nil {
		return err
	}
	if err := compareWithReplay(onCorpus); err != nil {
		return err
	}
	for _, kind := range []struct {
		name, work string
		markup     func(elements int, changed bool) string
	}{
		{"cards", "one declaration changed", cardsPage},
		{"table", "a table of identical rows with one inserted", tablePage},
	} {
		var ms [2]float64
		for i, elements := range []int{small, large} {
			versions, err := l.generatedPair(fmt.Sprint(kind.name, elements), kind.markup(elements, false), kind.markup(elements, true))
			if err != nil {
				return err
			}
			if ms[i], err = fastestHere(versions.compare); err != nil {
				return err
			}
		}
		row("`compare` of 10,000 elements, "+kind.work, fmt.Sprintf("%.1f ms", ms[1]), fmt.Sprintf("at 1,000: %.1f ms", ms[0]), against(ms[1]/ms[0], growthLimit))
	}
	return nil
}

func compareWithReplay(versions pair) error {
	judge, err := pipeline.NewJudge(pipeline.Judging{})
	if err != nil {
		return err
	}
	elements := 0
	replayMS, err := fastestHere(func() error {
		recording, err := replay.Open(versions[0])
		if err == nil {
			elements = recording.Manifest.Costs.Elements
			_, err = judge.Analyzer().Run(recording)
		}
		return err
	})
	if err != nil {
		return err
	}
	compareMS, err := fastestHere(versions.compare)
	if err == nil {
		row(fmt.Sprintf("`compare` of two captures of %d elements, one declaration changed", elements),
			fmt.Sprintf("%.1f ms", compareMS), fmt.Sprintf("replay of one, %.1f ms", replayMS), against(compareMS/replayMS, replayLimit))
	}
	return err
}

func against(ratio float64, limit int) string {
	text := fmt.Sprintf("%.1fx the time; the limit is %dx", ratio, limit)
	if ratio > float64(limit) {
		text += ": **missed**"
	}
	return text
}

// fastestHere returns the least time of several runs on one core, in milliseconds.
func fastestHere(run func() error) (float64, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer pipeline.RelaxGC()()
	times := make([]time.Duration, 9)
	for i := range times {
		runtime.GC()
		start := time.Now()
		if err := run(); err != nil {
			return 0, err
		}
		times[i] = time.Since(start)
	}
	return slices.Min(times).Seconds() * 1000, nil
}

// pair is the folders of two captures of a page, before and after a change.
type pair [2]string

// compare opens and compares them. Finding nothing is an error, since that is less work.
func (p pair) compare() error {
	var sides [2]compare.Side
	for i, dir := range p {
		recording, err := replay.Open(dir)
		if err != nil {
			return err
		}
		sides[i].Capture = recording
	}
	result, err := compare.Pages(sides[0], sides[1], compare.Options{})
	if err == nil && len(result.Changes) == 0 {
		err = fmt.Errorf("compare finds no change from %s to %s", p[0], p[1])
	}
	return err
}

func (l *lab) realPair() (pair, error) {
	sources := corpus.Default()
	source := sources[slices.IndexFunc(sources, func(s corpus.Source) bool { return s.Name == realSource })]
	site, err := corpus.Open(context.Background(), source, corpus.Options{Log: os.Stderr})
	if err != nil {
		return pair{}, err
	}
	defer func() { _ = site.Close() }()
	url := site.PageURL(realPage)
	return l.recordPair("real", [2]string{url, url}, realEdit.Script())
}

func (l *lab) generatedPair(name string, markup ...string) (pair, error) {
	var urls [2]string
	for i := range urls {
		server, err := serve.Start(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, markup[i]) }))
		if err != nil {
			return pair{}, err
		}
		defer func() { _ = server.Close() }()
		urls[i] = server.URL
	}
	return l.recordPair(name, urls, "")
}

// recordPair records what the lab has not kept. The script runs in the second version.
func (l *lab) recordPair(name string, urls [2]string, script string) (pair, error) {
	versions := pair{filepath.Join(l.kept, name+"-before"), filepath.Join(l.kept, name+"-after")}
	if store.IsCapture(versions[0]) && store.IsCapture(versions[1]) {
		return versions, nil
	}
	browser, err := capture.Launch()
	if err != nil {
		return versions, err
	}
	defer browser.Close()
	for i, scripts := range [][]string{nil, {script}} {
		if store.IsCapture(versions[i]) {
			continue
		}
		ctx := onlooker.With(context.Background(), onlooker.Onlooker{Scripts: scripts})
		manifest, err := browser.Record(ctx, urls[i], versions[i], capture.Options{Isolate: true})
		if err != nil {
			return versions, err
		}
		if manifest.NotMeasured != "" {
			_ = os.RemoveAll(versions[i])
			return versions, fmt.Errorf("%s was not measured: %s", name, manifest.NotMeasured)
		}
	}
	return versions, nil
}

// tablePage has about that many elements, in rows that nothing tells apart. Changed, it has one more.
func tablePage(elements int, changed bool) string {
	rows := elements / 5
	if changed {
		rows++
	}
	return `<!doctype html><meta charset="utf-8"><title>Berths</title><style>td { border: 1px solid #ccc }</style><table>` +
		strings.Repeat(`<tr><td>Berth<td>4 m<td>Power<td>Free`, rows) + `</table><p>Depths are at low water`
}
