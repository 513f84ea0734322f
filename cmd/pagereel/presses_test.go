package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/testing/needs"
	"github.com/pagereel/pagereel/internal/walk"
)

// Each page is a reported bug whose cause only the browser can see. A page with no reason is a correct look-alike.
func TestWalkPressesAsAVisitorDoes(t *testing.T) {
	needs.Browser(t)
	for pair, c := range map[string]struct {
		want    walk.Reason
		profile string
	}{
		"skip-inherits-no-pointer":    {walk.ReasonObstructed, "desktop-light"},
		"ornament-over-links":         {walk.ReasonObstructed, "desktop-light"},
		"menu-under-own-backdrop":     {walk.ReasonObstructed, "desktop-light"},
		"tab-padding-dead":            {walk.ReasonDeadRim, "desktop-light"},
		"second-box-ticks-first":      {walk.ReasonOtherField, "desktop-light"},
		"anchor-names-nothing":        {walk.ReasonNoSuchFragment, "desktop-light"},
		"menu-class-misnamed":         {walk.ReasonPanelStaysHidden, "phone-light"},
		"swipe-area-cancels-taps":     {walk.ReasonDead, "phone-light"},
		"hidden-field-holds-form":     {walk.ReasonDead, "desktop-light"},
		"cross-shuts-other-panel":     {walk.ReasonDead, "desktop-light"},
		"ok-switched-off-by-pointer":  {walk.NoReason, "desktop-light"},
		"ok-card-with-stretched-link": {walk.NoReason, "desktop-light"},
	} {
		t.Run(pair, func(t *testing.T) {
			t.Parallel()
			side, exit := "bad.html", 1
			if c.want == walk.NoReason {
				side, exit = "good.html", 0
			}
			page, err := os.ReadFile(filepath.Join("../../corpus/cases/pairs", pair, side))
			if err != nil {
				t.Fatal(err)
			}
			s := newWalkSite(t, corpus.Handler(fstest.MapFS{"index.html": {Data: page}}))
			found := s.run(exit, "walk", s.url, "--profile", c.profile).Findings
			if exit == 1 && !slices.ContainsFunc(found, func(f document.Control) bool { return walk.ReasonOf(f.Detail) == c.want }) {
				t.Errorf("got %+v", found)
			}
		})
	}
}
