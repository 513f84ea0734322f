package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/internal/testing/needs"
)

// storyFrame speaks as a Storybook's preview does. It has no viewport tag, which a whole page would be faulted for.
const storyFrame = `<!doctype html><title>Stories</title><link rel=stylesheet href=tag.css><div id=storybook-root></div><script>
const said = {}, root = document.getElementById("storybook-root");
window.__STORYBOOK_ADDONS_CHANNEL__ = { last: (event) => said[event] };
const stories = {
	"tag--plain": () => { root.innerHTML = "<span class=tag>Fresh</span>"; },
	"tag--empty": () => {},
	"tag--played": () => new Promise((done) => setTimeout(done, 300)).then(() => { root.innerHTML = "<span id=late style='color: #fff'>Sold out</span>"; }),
	"form--throws": () => {
		document.body.className = "sb-show-errordisplay";
		root.innerHTML = "<h1>Something went wrong</h1><p style='color: #fff'>undefined</p>";
		said.storyThrewException = [{ message: "price is not defined" }];
	},
	"form--asserts": () => { said.playFunctionThrewException = [{ message: "\x1b[31mexpected 1 to be 2\x1b[39m\nat play" }]; },
};
Promise.resolve(stories[new URLSearchParams(location.search).get("id")]()).then(() => { said.storyRendered = []; });
</script>`

const storyIndex = `{"v": 5, "entries": {
	"tag--docs": {"type": "docs", "title": "Shop/Tag"}, "tag--plain": {"type": "story", "title": "Shop/Tag", "name": "Plain"},
	"tag--empty": {"type": "story", "title": "Shop/Tag"}, "tag--played": {"type": "story", "title": "Shop/Tag"},
	"form--throws": {"type": "story", "title": "Form"}, "form--asserts": {"type": "story", "title": "Form"},
	"form--unfit": {"type": "story", "title": "Form", "tags": ["no-pagereel"]}}}`

func TestAStorybookIsScannedStoryByStory(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	for dir, padding := range map[string]string{"old": "4px", "new": "20px"} {
		writeFiles(t, map[string]string{
			dir + "/index.json": storyIndex, dir + "/iframe.html": storyFrame, dir + "/tag.css": ".tag { display: inline-block; background: #cfc; padding: " + padding + " }",
		})
	}
	scanned := documentOf(t, "scan", "--storybook", "old", "--isolate", "--profile", "phone-light")
	var found []string
	for _, f := range scanned.Findings {
		found = append(found, f.URL[strings.LastIndex(f.URL, "story:"):]+" "+f.Kind+" "+strings.TrimPrefix(f.Message, "The story"))
	}
	slices.Sort(found)
	want := []string{
		"story:form--asserts story-failed 's play function failed: expected 1 to be 2 at play",
		"story:form--throws story-failed  could not be rendered: price is not defined",
	}
	if len(found) != 3 || !cmp.Equal(want, found[:2]) || !strings.HasPrefix(found[2], "story:tag--played text-invisible") || scanned.Coverage.Captured != 5 {
		t.Errorf("%d stories:\n%s", scanned.Coverage.Captured, strings.Join(found, "\n"))
	}
	says(t, 1, "compare old new --isolate --profile desktop-light --loads 1 --story shop/tag --story !*played", "padding: 4px → 20px", "story:tag--plain", "1 change", "2 page views")
}

func TestAStoryThatThrowsForWantOfBlockedDataIsUndecided(t *testing.T) {
	needs.Browser(t)
	t.Chdir(t.TempDir())
	starving := `"form--starved": () => fetch("https://api.example.test/prices").catch(() => stories["form--throws"]()), "tag--empty":`
	writeFiles(t, map[string]string{
		"built/index.json":  `{"v": 5, "entries": {"form--starved": {"type": "story", "title": "Form"}}}`,
		"built/iframe.html": strings.Replace(storyFrame, `"tag--empty":`, starving, 1), "built/tag.css": "",
	})
	documentOf(t, "scan", "--storybook", "built", "--isolate", "--profile", "phone-light")
	says(t, 0, "inspect --selector html --checks story-failed", "tool-blocked")
}

func TestAStorybookThatCannotBeReadSaysWhy(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"built/index.json": storyIndex, "built/iframe.html": storyFrame, "other/index.json": "[]", "source/main.ts": ""})
	says(t, 2, "scan --storybook source", "`storybook build`")
	says(t, 2, "scan --storybook other", "not the index of a Storybook")
	says(t, 2, "scan --storybook built --story cart-*", "fits none", "tag--plain")
	says(t, 2, "scan --tab cart", "--tab needs --cdp")
}
