package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/replay"
)

// compareReplay judges at least 100 captures, going round again if the lab has fewer.
func (l *lab) compareReplay(dirs []string, share string, axeRunMS float64) error {
	const least = 100
	many := slices.Repeat(dirs, (least+len(dirs)-1)/len(dirs))
	n := float64(len(many))
	allMS, pixelsMS, err := replayHere(many)
	if err != nil {
		return err
	}
	beside(fmt.Sprintf("Replay of a capture on one core, over %d (%s; %.0f%% of the time decodes pixels)", len(many), share, 100*pixelsMS/allMS), allMS/n, "`axe.run`", axeRunMS)
	var byJobs [2]cost
	for i := range byJobs {
		args := slices.Concat([]string{"replay"}, many, []string{fmt.Sprint("--jobs=", i+1)})
		if byJobs[i], err = fastest(func() (cost, error) { return l.pagereel("scan", args...) }); err != nil {
			return err
		}
	}
	beside("`replay`, a capture on two cores", byJobs[1].wallMS/n, "one core", byJobs[0].wallMS/n)
	return nil
}

// replayHere runs in this process, where the time spent on pixels can be read off.
func replayHere(dirs []string) (allMS, pixelsMS float64, err error) {
	judge, err := pipeline.NewJudge(pipeline.Judging{})
	if err != nil {
		return 0, 0, err
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer pipeline.RelaxGC()()
	var pixels time.Duration
	start := time.Now()
	for _, dir := range dirs {
		capture, err := replay.Open(dir)
		if err != nil {
			return 0, 0, err
		}
		result, err := judge.Analyzer().Run(capture)
		if err != nil {
			return 0, 0, err
		}
		pixels += result.PixelTime
	}
	return time.Since(start).Seconds() * 1000, pixels.Seconds() * 1000, nil
}
