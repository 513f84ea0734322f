package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/result"
)

const pageText = "</script></failure> | [x](http://a.test) \x1b[31m"

// compared has a grid that fell to one column on two pages, a reworded title, an accepted colour, and many small moves.
func compared() *result.Run {
	before := &result.View{URL: "http://127.0.0.1:1/shop/"}
	after := &result.View{Page: "/shop/", URL: "http://127.0.0.1:2/shop/", Target: "dist/shop/index.html", Profile: "phone-light"}
	places := []compare.Place{
		{URL: after.URL, Profile: after.Profile, State: "rest", Before: compare.Spot{Capture: "b"}, After: compare.Spot{Capture: "a"}},
		{URL: "http://127.0.0.1:2/cart", Profile: after.Profile, State: "rest"},
	}
	c := &result.Comparison{
		Before: result.Side{Name: "commit=1", Views: map[string]*result.View{"b": before}}, After: result.Side{Name: "dist", Views: map[string]*result.View{"a": after}},
		Unstable: []compare.Unstable{{Selector: "#clock", Reason: "it is a time"}}, Stored: &result.Stored{Run: "run1", Flags: []string{"--store", "my runs"}},
	}
	add := func(id string, kind compare.Kind, severity analyze.Severity, status result.Status, message string, cause *compare.Cause) {
		change := compare.Change{ID: id, Kind: kind, Severity: severity, URL: after.URL, Selector: "#" + id, Message: message, Cause: cause, Places: places}
		c.Changes = append(c.Changes, result.Change{Change: change, Status: status})
	}
	add("tint", compare.Style, "high", result.Accepted, "The link was blue", nil)
	add("grid", compare.Layout, "high", result.New, "The 6 cards are now in 1 column", &compare.Cause{
		Selector: "main", Property: "display", Before: "grid", After: "block", Rule: "app.css:41", Source: &analyze.SourceRule{File: "http://127.0.0.1:1/css/app.css?v=2", Line: 41},
	})
	add("title", compare.Text, "medium", result.New, pageText, &compare.Cause{Property: "content", Source: &analyze.SourceRule{File: "https://cdn.test/x.css", Line: 7}})
	for i := range 30 {
		add(fmt.Sprint("move", i), compare.Layout, "low", result.New, "It moved", nil)
	}
	return &result.Run{Command: "compare", FailOn: "medium", Comparison: c, Views: []*result.View{after, {Page: "/cart", Profile: after.Profile}}}
}

// says requires each text in a format's output, and the absence of each that starts with "!".
func says(t *testing.T, run *result.Run, wanted map[string][]string) {
	t.Helper()
	for _, format := range Formats {
		var out strings.Builder
		if err := format.Write(&out, run); err != nil || len(wanted[format.Name]) == 0 {
			t.Fatalf("%s: %v, with %d texts to look for", format.Name, err, len(wanted[format.Name]))
		}
		oneLine := strings.Join(strings.Fields(out.String()), " ")
		for _, text := range wanted[format.Name] {
			if bare, absent := strings.CutPrefix(text, "!"); strings.Contains(oneLine, bare) == absent {
				t.Errorf("%s: want %s in:\n%.3000s", format.Name, text, &out)
			}
		}
	}
}

func TestEveryFormatTellsTheChanges(t *testing.T) {
	says(t, compared(), map[string][]string{
		"text": {
			"high The 6 cards are now in 1 column #grid /shop/ and 1 more page display: grid → block on main, app.css:41 [grid]",
			"#move17", "!#move18", "and 12 more low changes", "unstable: #clock", "33 changes in 2 page views, 2 failing.", "1 accepted change", "!#tint", "!\x1b",
			"pagereel accept --change grid --store 'my runs'", "pagereel accept --changes run1 --store 'my runs'",
		},
		"json":       {`"ok": false`, `"changes": [ { "id": "grid"`, `"status": "accepted" } ], "findings": []`, `"cause": null`, `"selector": "#clock"`},
		"mcp-answer": {`"cause": "display: grid → block", "from": "on main, app.css:41"`, "unstable: #clock", "!#tint"},
		"html":       {`"accept":"pagereel accept --change grid`, `"status":"accepted"`, "!</failure>"},
		"sarif": {
			`"uri": "dist/css/app.css" }, "region": { "startLine": 41 }`, `"uri": "dist/shop/index.html" }, "region": { "startLine": 1 }`,
			`"ruleId": "change/layout"`, "changes left out: 1", "!#tint", "!x.css", "![x](",
		},
		"junit":    {`<testsuite name="changes" tests="33" failures="2"`, "&lt;/failure&gt;"},
		"markdown": {"### Changes (2)", "| `display: grid → block`<br>on main, app.css:41 | /shop/ and 1 more page in phone-light |", "### Changes that pass (31)", "accept --change ID", "!</script>", "![x]("},
	})
}

func TestNoFormatTakesAnIncompleteComparisonForNoChange(t *testing.T) {
	run := compared()
	run.Comparison.Changes, run.Lost = nil, []result.Gap{{URL: "/gone", Profile: "phone-light", Reason: "only BEFORE has this page"}}
	wanted := map[string][]string{}
	for _, format := range Formats {
		wanted[format.Name] = []string{"only BEFORE has this page", "!no change in", `!"no change"`, `!"ok": true`}
	}
	says(t, run, wanted)
	if run.Code() != result.NotMeasured {
		t.Errorf("exit %d", run.Code())
	}
}
