package htmlreport

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/result"
)

type coverage struct {
	NotMeasured []gapRow `json:"notMeasured"`
	CutShort    []gapRow `json:"cutShort"`
	// Incomplete has the other views that lack some evidence.
	Incomplete []gapRow   `json:"incomplete"`
	Pages      []pageRow  `json:"pages"`
	Checks     []checkRow `json:"checks"`
	Held       []string   `json:"held"`
	Sent       []string   `json:"sent"`
	// Judged and Unjudged picture some of the views that were measured, and of those that were not.
	Judged   []*shot `json:"judged"`
	Unjudged []*shot `json:"unjudged"`
}

type gapRow struct {
	Page    string `json:"page"`
	Profile string `json:"profile"`
	Reason  string `json:"reason"`
}

type pageRow struct {
	Page     string `json:"page"`
	Profile  string `json:"profile"`
	Findings int    `json:"findings"`
}

type checkRow struct {
	Kind      string   `json:"kind"`
	Faults    int      `json:"faults"`
	Findings  int      `json:"findings"`
	Judged    int      `json:"judged"`
	Abstained int      `json:"abstained"`
	Gaps      []string `json:"gaps"`
}

func coverageOf(run *result.Run, faults [][]result.Entry, album *album) coverage {
	held, sent := safety.Lines(run.Writes())
	c := coverage{
		NotMeasured: gapRows(run.Lost), CutShort: []gapRow{}, Incomplete: gapRows(run.Doubts),
		Pages: []pageRow{}, Checks: checkRows(run.Totals(), faults), Held: list(held), Sent: list(sent),
	}
	onView := map[*result.View]int{}
	for _, f := range run.Findings {
		onView[f.View]++
	}
	var judged, unjudged []*result.View
	for _, v := range run.Views {
		if v.NotMeasured != "" {
			c.NotMeasured, unjudged = append(c.NotMeasured, gapRow{v.Page, v.Profile, v.NotMeasured}), append(unjudged, v)
			continue
		}
		c.Pages, judged = append(c.Pages, pageRow{v.Page, v.Profile, onView[v]}), append(judged, v)
		if gap := (gapRow{v.Page, v.Profile, strings.Join(v.Gaps, "; ")}); v.CutShort {
			c.CutShort = append(c.CutShort, gap)
		} else if len(v.Gaps) > 0 {
			c.Incomplete = append(c.Incomplete, gap)
		}
	}
	c.Judged, c.Unjudged = gallery(judged, album), gallery(unjudged, album)
	return c
}

func gapRows(gaps []result.Gap) []gapRow {
	rows := []gapRow{}
	for _, gap := range gaps {
		rows = append(rows, gapRow{gap.URL, gap.Profile, gap.Reason})
	}
	return rows
}

func checkRows(totals result.Totals, faults [][]result.Entry) []checkRow {
	byKind := map[string]checkRow{}
	for kind, sum := range totals {
		byKind[kind] = checkRow{Judged: sum.Judged, Abstained: sum.Abstained, Gaps: sum.Gaps()}
	}
	for _, fault := range faults {
		row := byKind[fault[0].Kind]
		row.Faults, row.Findings = row.Faults+1, row.Findings+len(fault)
		byKind[fault[0].Kind] = row
	}
	rows := []checkRow{}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		row := byKind[kind]
		row.Kind, row.Gaps = kind, list(row.Gaps)
		rows = append(rows, row)
	}
	return rows
}

const galleryPictures = 24

// gallery pictures the first views. Every page has its turn before any has a second profile.
func gallery(views []*result.View, album *album) []*shot {
	views = slices.DeleteFunc(views, func(v *result.View) bool { return v.Capture == "" || v.Dir == "" })
	turn, turns := map[*result.View]int{}, map[string]int{}
	for _, v := range views {
		turn[v] = turns[v.Page]
		turns[v.Page]++
	}
	slices.SortStableFunc(views, func(a, b *result.View) int { return cmp.Compare(turn[a], turn[b]) })
	shots := []*shot{}
	for _, v := range views[:min(len(views), galleryPictures)] {
		shots = append(shots, album.order(v.Dir, essential, ofView(v)))
	}
	return shots
}
