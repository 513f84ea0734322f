package bench

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/bench/internal/plant"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/replay"
)

const (
	// Each search covers a part of this size, between these widths. A whole range would cost a load on both sides of every breakpoint.
	searchedPx, narrowestPx, widestPx = 100, 320, 1400
	// A search with faults takes ten loads or more, so one page in this many gets them.
	bandThinning = 2
	minBandPx    = 5
	maxBandPx    = 25
)

// widths searches one page of each source as it is, and some of them with faults in bands of widths.
func (r *recorder) widths(ctx context.Context) error {
	standard, err := checks.Select()
	if err != nil {
		return err
	}
	analyzer, err := analyze.New(append(standard, widths.CutOff), analyze.Config{})
	if err != nil {
		return err
	}
	var banded, clean []job
	random := r.random("widths ranges")
	for n, p := range r.oneOfEachSource(ctx, "widths") {
		start := narrowestPx + random.IntN(widestPx-narrowestPx-searchedPx)
		s := widthSearch{r, analyzer, p, widths.Range{Min: start, Max: start + searchedPx}}
		clean = append(clean, job{p.key(), func(ctx context.Context, slot int) error {
			_, err := s.run(ctx, slot, p.url, ledger.RoleSearched)
			return err
		}})
		var edges [4]int
		for i := range edges {
			start += minBandPx + random.IntN(maxBandPx-minBandPx)
			edges[i] = start
		}
		if n%bandThinning == 0 {
			banded = append(banded, job{p.key() + " banded", func(ctx context.Context, slot int) error { return s.plant(ctx, slot, plant.Bands(edges)) }})
		}
	}
	return r.do(ctx, "widths", r.viewsAtOnce(r.Jobs), append(banded, clean...))
}

// widthSearch is one page, and the widths to search it over.
type widthSearch struct {
	*recorder
	analyzer *analyze.Analyzer
	page     page
	span     widths.Range
}

func (s widthSearch) options(width int) capture.Options {
	return capture.Options{Profile: widths.Profile(width), Isolate: s.page.site.isolated, Screens: 1}
}

// run loads the widths that a search asks for, and returns the id of the first capture.
func (s widthSearch) run(ctx context.Context, slot int, url, role string) (first string, _ error) {
	search, subject := widths.Search{Range: s.span}, s.page.subject(role)
	for next := []int{s.span.Min}; len(next) > 0; next = search.Next() {
		for _, width := range next {
			options, dir := s.options(width), ""
			options.ID, dir = s.recorder.run.Slot(slot, label(subject, url), options.Profile)
			manifest, err := s.scanInto(ctx, dir, url, subject, options)
			if err != nil {
				return "", err
			}
			recording, err := replay.Open(dir)
			if err != nil {
				return "", err
			}
			if first == "" {
				if first = manifest.ID; manifest.NotMeasured != "" {
					return first, nil
				}
				if search.Breakpoints, err = widths.Breakpoints(recording); err != nil {
					return "", err
				}
			}
			result, err := s.analyzer.Run(recording)
			if err != nil {
				return "", err
			}
			search.Add(width, result.Findings, manifest.NotMeasured == "")
		}
	}
	return first, nil
}

func (s widthSearch) plant(ctx context.Context, slot int, forms []plant.Form) error {
	plot, err := plant.Start(s.page.url, forms, 1)
	if err != nil {
		return err
	}
	defer func() { _ = plot.Close() }()
	first, err := s.run(ctx, slot, plot.URL, ledger.RoleBanded)
	if err != nil {
		return err
	}
	for i, form := range forms {
		// A band that the search never entered must count as a miss, so the planter gets a load of its own.
		if !plot.Faults()[i].Took {
			if err := s.loadAndDiscard(ctx, plot.URL, form.From); err != nil {
				return err
			}
		}
		fault := plot.Faults()[i]
		s.mu.Lock()
		s.book.Bands = append(s.book.Bands, ledger.Band{
			Capture: first, Kind: form.Kind, Selector: fault.Selector, From: int32(form.From), To: int32(form.To), Took: fault.Took, Proof: fault.Proof,
		})
		s.mu.Unlock()
	}
	return nil
}

func (s widthSearch) loadAndDiscard(ctx context.Context, url string, width int) error {
	scratch, err := os.MkdirTemp("", "pagereel-bench-band-")
	if err != nil {
		return err
	}
	_, err = s.browser.Record(ctx, url, filepath.Join(scratch, "capture"), s.options(width))
	return errors.Join(err, os.RemoveAll(scratch))
}
