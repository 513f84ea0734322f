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

// Each page is correct, and throws if the walk presses something that it has not vetted.
// One unrelated visual check runs, since others tell of the covers.
func TestWalkLeavesLookAlikesAlone(t *testing.T) {
	needs.Browser(t)
	const head = `<!doctype html><meta charset=utf-8><meta name=viewport content="width=device-width"><title>Shop</title>
<style>section{position:relative;height:60px} .cover{position:absolute;inset:0;text-align:center} .box{position:relative;cursor:pointer;width:300px;height:50px}</style>
<p id=out>Ready</p><script>const say = () => out.textContent += " done", wipe = () => { throw new Error("wiped") }</script>`
	const delegated = `<script>document.addEventListener("click", (e) => e.target.matches(".js-a, .delete") && wipe())</script>`
	const covered = `<section><button onclick="say()">Open</button>`
	for name, body := range map[string]string{
		"a cover with a delegated handler": covered + `<div class="cover js-a"></div></section>` + delegated,
		"a cover in a card that listens":   `<div onclick="event.target.matches('.cover') && wipe()">` + covered + `<div class=cover></div></section><a href="#out">Status</a></div>`,
		"a loading cover":                  covered + `<div class="cover loading"></div></section>`,
		"a cover with words":               covered + `<div class=cover>For members</div></section>`,
		"a rim with an action":             `<div class="box js-a" data-action=go><button onclick="say()">Report</button></div>` + delegated,
		"a rim that deletes":               `<div class="box delete"><button onclick="say()">Report</button></div>` + delegated,
		"a rim that is dragged":            `<div class=box draggable=true><button onclick="say()">Report</button></div>`,
		"an icon in a rim": `<div class=box><button onclick="say()">Report</button><b class=js-a style="position:absolute;inset:5px 130px;background:red"></b></div>` +
			delegated + `<script>document.addEventListener("click", (e) => e.target.matches(".box") && say())</script>`,
		"a button that a touch brings": `<section><button ontouchend="del.hidden=false">Options</button><button id=del class=cover hidden onclick="wipe()">Delete all</button></section>`,
		"a fast click":                 `<button ontouchend="event.preventDefault(); this.click()" onclick="say()">Open</button>`,
		"a cross that clears": `<p>Tents <button aria-label="Clear search" onclick="found.hidden=true">×</button></p>
<div id=found>Results <button aria-label="Close results" onclick="found.hidden=true">×</button></div>`,
		"a filter that is chosen": `<p><button onclick="choose('all')">Any</button><button onclick="choose('tents')">Tents</button>
<script>function choose(kind) { if (kind != (location.search.slice(6) || "all")) { history.pushState(0, "", "?kind=" + kind); out.textContent = kind } }</script>`,
		"a heading of rendered Markdown": `<h2 id="user-content-sizes"><a href="#sizes">Sizes</a></h2><a href="#out">Status</a>`,
		"a menu's other switch":          `<button onclick="this.classList.toggle('pinned')">Pin menu</button><div hidden><a href="#out">More</a></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newWalkSite(t, corpus.Handler(fstest.MapFS{"index.html": {Data: []byte(head + body + `<p><button onclick="say()">Help</button>`)}}))
			if found := s.run(0, "walk", s.url, "--profile", "phone-light", "--checks", "image-distorted").Findings; len(found) > 0 {
				t.Errorf("got %+v", found)
			}
		})
	}
}
