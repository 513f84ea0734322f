package pipeline

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/replay"
)

// WholeRun selects the captures that were just recorded into a run, in the order in which a replay finds them.
func WholeRun(run *store.Run, recorded []Recorded) Selection {
	selection := Selection{Run: run, Whole: true}
	for _, one := range recorded {
		selection.Dirs = append(selection.Dirs, one.Dir)
	}
	slices.Sort(selection.Dirs)
	return selection
}

// AcrossWidths returns a batch that also searches each of its pages over a range of widths, in the same run.
func (j *Judge) AcrossWidths(batch Batch, span widths.Range) Batch {
	tags := map[string]string{}
	maps.Copy(tags, batch.Tags)
	tags[widths.Tag] = span.String()
	batch.Tags = tags
	batch.then = func(ctx context.Context, r *Recorder, recorded []Recorded) (added []Recorded, err error) {
		searched := map[string]bool{}
		for _, one := range recorded {
			if searched[one.source.URL] || one.Manifest.NotMeasured != "" {
				continue
			}
			searched[one.source.URL] = true
			more, err := j.searchWidths(ctx, r, one, span)
			if added = append(added, more...); err != nil {
				return added, err
			}
		}
		return added, nil
	}
	return batch
}

func (j *Judge) searchWidths(ctx context.Context, r *Recorder, first Recorded, span widths.Range) (all []Recorded, err error) {
	capture, err := replay.Open(first.Dir)
	if err != nil {
		return nil, err
	}
	search := widths.Search{Range: span}
	if search.Breakpoints, err = widths.Breakpoints(capture); err != nil {
		return nil, err
	}
	for next := search.Next(); len(next) > 0; next = search.Next() {
		page := first.source
		page.Profiles = nil
		for _, width := range next {
			page.Profiles = append(page.Profiles, widths.Profile(width))
		}
		recorded, err := r.Record(ctx, []Page{page})
		if all = append(all, recorded...); err != nil {
			return all, err
		}
		for _, one := range recorded {
			judged := j.capture(one.Dir)
			j.addCutOff(&judged)
			search.Add(one.Manifest.Profile.Width, judged.Findings, judged.NotMeasured == "")
		}
	}
	return all, nil
}

// eachFolded is each, but in a run that searched widths it first completes the findings and turns them into ranges.
func (j *Judge) eachFolded(ctx context.Context, run *store.Run, dirs []string, use func(result.Capture)) error {
	var tag string
	if run != nil {
		tag = run.Tags[widths.Tag]
	}
	span, err := widths.Parse(tag)
	if err != nil {
		return j.each(ctx, dirs, use)
	}
	captures, err := j.Captures(ctx, dirs)
	if err != nil {
		return err
	}
	var views []widths.View
	for i := range captures {
		c := &captures[i]
		if _, searched := span.WidthOf(c.Profile); searched && c.NotMeasured == "" {
			j.addCutOff(c)
			views = append(views, widths.View{Page: cmp.Or(c.Target, c.URL), Profile: c.Profile, Findings: &c.Findings})
		}
	}
	span.Fold(views)
	for _, c := range captures {
		use(c)
	}
	return nil
}

// addCutOff runs the check that only a search has, beside text-warped, which judges text that a box cuts.
func (j *Judge) addCutOff(c *result.Capture) {
	if c.NotMeasured != "" || !slices.Contains(j.names, "text-warped") {
		return
	}
	own, err := NewJudge(Judging{Custom: []*analyze.Check{widths.CutOff}, Config: analyze.Config{Ignore: j.judging.Config.Ignore}})
	if err != nil {
		c.NotMeasured = err.Error()
		return
	}
	more := own.capture(c.Dir)
	c.NotMeasured, c.Findings = more.NotMeasured, append(c.Findings, more.Findings...)
	c.Statuses, c.Durations = append(c.Statuses, more.Statuses...), append(c.Durations, more.Durations...)
}
