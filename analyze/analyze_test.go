package analyze_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
	"github.com/pagereel/pagereel/replay"
)

var hold = analyze.Hold(1000)

// lasting reports the elements of class "bad" that stay so.
func lasting(when analyze.Condition) *analyze.Check {
	return &analyze.Check{
		Name: "probe", Needs: []replay.Evidence{replay.Nodes, replay.Styles}, AbstainsWhen: when, Settings: []analyze.Setting{hold},
		Run: func(p *analyze.Pass) {
			p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
				for n := range s.Elements() {
					if n.Attr("class") == "bad" {
						faults = append(faults, analyze.Fault{Node: n, URL: "https://cdn.example.com/img/" + n.Attr("id")})
					}
				}
				return faults
			})
		},
	}
}

// having reports each element with an attribute, as a finding of its own unless folded is set.
func having(attribute string, folded bool) *analyze.Check {
	return &analyze.Check{Name: "probe", Run: func(p *analyze.Pass) {
		for n := range p.Snapshots[0].Elements() {
			if !n.HasAttr(attribute) {
				continue
			}
			fault := analyze.Fault{Node: n, Properties: []string{"color"}, Suggestion: analyze.Suggestion{CSS: "color: red;"}, Measured: map[string]any{}}
			for name, value := range n.Attrs() {
				fault.Measured[name] = value
			}
			if !folded {
				fault.Key = n.Attr(attribute)
			}
			p.Report(fault)
		}
	}}
}

func TestWatchKeepsWhatLastsAndDropsWhatPasses(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "timeline"), lasting(0), analyze.Config{})
	if diff := cmp.Diff([]string{"#dismissed", "#late", "#redrawn", "#steady"}, analyzetest.Elements(result)); diff != "" {
		t.Error(diff)
	}
}

func TestAHoldBeyondTheRecordingAbstains(t *testing.T) {
	config := analyze.Config{Settings: map[string]float64{"probe.hold": 600_000}}
	status := analyzetest.Analyze(t, analyzetest.Open(t, "timeline"), lasting(0), config).Statuses[0]
	if status.Outcome != analyze.Abstained || status.Reasons["not-observed-long-enough"] == 0 {
		t.Errorf("status %+v", status)
	}
}

func TestAnAnswerOnItsWayPutsOffAVerdict(t *testing.T) {
	capture := analyzetest.Open(t, "timeline")
	request, last := &capture.Resources()[1], capture.Visits()[0].Last()
	request.Type, request.ResponseWallMS, request.EndWallMS = "fetch", last.WallMS+1, last.WallMS+1
	if status := analyzetest.Analyze(t, capture, lasting(0), analyze.Config{}).Statuses[0]; status.Outcome != analyze.Abstained || status.Reasons["network-busy"] == 0 {
		t.Errorf("status %+v", status)
	}
}

func TestPageConditions(t *testing.T) {
	const all = analyze.Recoloured | analyze.Translated | analyze.Zoomed
	for reason, test := range map[string]struct {
		always bool
		change func(*replay.Snapshot)
	}{
		"hidden-tab":     {true, func(s *replay.Snapshot) { s.Visibility = "hidden" }},
		"prerendering":   {true, func(s *replay.Snapshot) { s.Visibility = "prerender" }},
		"print":          {true, func(s *replay.Snapshot) { s.Media = []string{"print"} }},
		"no-layout":      {true, func(s *replay.Snapshot) { s.InnerWidth = 0 }},
		"pinch-zoom":     {false, func(s *replay.Snapshot) { s.Scale = 1.02 }},
		"forced-colours": {false, func(s *replay.Snapshot) { s.Media = []string{"(forced-colors: active)"} }},
	} {
		capture := analyzetest.Open(t, "timeline")
		for _, s := range capture.Visits()[0].Snapshots {
			test.change(s)
		}
		if status := analyzetest.Analyze(t, capture, lasting(all), analyze.Config{}).Statuses[0]; status.Outcome != analyze.Abstained || status.Reasons[reason] != 1 {
			t.Errorf("%s: status %+v", reason, status)
		}
		if outcome := analyzetest.Analyze(t, capture, lasting(0), analyze.Config{}).Statuses[0].Outcome; (outcome == analyze.Abstained) != test.always {
			t.Errorf("%s: a check that names no condition is %s", reason, outcome)
		}
	}
	for reason, when := range map[string]analyze.Condition{"translated": analyze.Translated, "colour-extension": analyze.Recoloured} {
		if status := analyzetest.Analyze(t, analyzetest.Open(t, "rewritten"), lasting(when), analyze.Config{}).Statuses[0]; status.Reasons[reason] != 1 {
			t.Errorf("%s: status %+v", reason, status)
		}
	}
}

func TestSelectorsAndRules(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "names"), having("data-name", false), analyze.Config{})
	if len(result.Findings) != 13 {
		t.Errorf("%d findings, want one for each named element", len(result.Findings))
	}
	for _, f := range result.Findings {
		unique, given := f.Measured["data-unique"]
		if !given {
			unique = f.Measured["data-name"]
		}
		if f.Selector != f.Measured["data-name"] || f.Elements[0] != unique {
			t.Errorf("selectors %q and %q, want %q and %q", f.Selector, f.Elements[0], f.Measured["data-name"], unique)
		}
		if want, given := f.Measured["data-rule"]; given && (f.Rule == nil || f.Rule.Selector != want) {
			t.Errorf("%s: likely rule %+v, want %s", f.Selector, f.Rule, want)
		}
	}
}

func TestFoldingSparesHealthySiblings(t *testing.T) {
	findings := analyzetest.Analyze(t, analyzetest.Open(t, "names"), having("data-fold", true), analyze.Config{}).Findings
	const both = "#list > li:nth-of-type(1), #list > li:nth-of-type(3)"
	if f := findings[0]; len(findings) != 1 || f.Selector != "#list > li" || f.Component != "#list" || f.Count != 2 || f.Suggestion.Selector != both {
		t.Errorf("findings %+v with the suggestion %+v", findings, f.Suggestion)
	}
}

func TestIDsSurviveAnotherPortNewHashesAndNewSiblings(t *testing.T) {
	ids := func(page string) map[string]string {
		byKey := map[string]string{}
		capture := analyzetest.Open(t, page)
		for _, s := range capture.Visits()[0].Snapshots {
			s.URL = strings.Replace(s.URL, page, "same", 1)
		}
		for _, f := range analyzetest.Analyze(t, capture, having("data-name", false), analyze.Config{}).Findings {
			byKey[f.Measured["data-name"].(string)] = f.ID
		}
		return byKey
	}
	before, after := ids("names"), ids("rewritten")
	maps.DeleteFunc(before, func(key, _ string) bool { return after[key] == "" })
	if len(before) != 2 || !maps.Equal(before, after) {
		t.Errorf("ids %v became %v", before, after)
	}
}

func TestIgnoring(t *testing.T) {
	for entry, want := range map[string]string{
		"#live":                "#dismissed #late #steady",
		"body > p:not(#late)":  "#late #redrawn",
		"example.com":          "",
		"notexample.com":       "#dismissed #late #redrawn #steady",
		"/img/st":              "#dismissed #late #redrawn",
		"https://cdn.example.": "",
		"/timeline":            "",
	} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, "timeline"), lasting(0), analyze.Config{Ignore: []string{entry}})
		if got := strings.Join(analyzetest.Elements(result), " "); got != want {
			t.Errorf("ignoring %q leaves %q, want %q", entry, got, want)
		}
	}
}

func TestEveryElementCanBeIgnoredByTheSelectorThatItIsGiven(t *testing.T) {
	capture, check := analyzetest.Open(t, "names"), having("data-name", false)
	for _, element := range analyzetest.Elements(analyzetest.Analyze(t, capture, check, analyze.Config{})) {
		if slices.Contains(analyzetest.Elements(analyzetest.Analyze(t, capture, check, analyze.Config{Ignore: []string{element}})), element) {
			t.Errorf("%s is still reported", element)
		}
	}
}

func TestBadConfigurationsAreRefused(t *testing.T) {
	for want, config := range map[string]analyze.Config{
		"probe has probe.hold": {Settings: map[string]float64{"probe.hld": 1}},
		"no check in this run": {Settings: map[string]float64{"other.hold": 1}},
		"from 0 up":            {Settings: map[string]float64{"probe.hold": -1}},
		":hover depends":       {Ignore: []string{"a:hover"}},
		`"p::before"`:          {Ignore: []string{"p::before"}},
		`"div["`:               {Ignore: []string{"div["}},
		`""`:                   {Ignore: []string{" "}},
	} {
		if _, err := analyze.New([]*analyze.Check{lasting(0)}, config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: error %v, want %s", config, err, want)
		}
	}
	if _, err := analyze.New([]*analyze.Check{lasting(0), lasting(0)}, analyze.Config{}); err == nil {
		t.Error("two checks of one name were accepted")
	}
}

func TestStatuses(t *testing.T) {
	judge := func(p *analyze.Pass) { p.Judged(replay.Node{}) }
	analyzer, err := analyze.New([]*analyze.Check{
		{Name: "a", Run: judge},
		{Name: "b", Run: func(*analyze.Pass) { panic("broken") }},
		{Name: "c", Run: judge, Needs: []replay.Evidence{replay.Screenshots}},
		{Name: "d", Run: judge, Styles: []string{"orphans"}},
		{Name: "e", Run: judge, Needs: []replay.Evidence{replay.Hits}},
		lasting(0),
	}, analyze.Config{})
	if err != nil {
		t.Fatal(err)
	}
	capture := analyzetest.Open(t, "timeline")
	capture.Manifest.Evidence[replay.Hits] = replay.Truncated
	result, err := analyzer.Run(capture)
	want := []analyze.Status{
		{Check: "a", Outcome: analyze.Clean, Judged: 1},
		{Check: "b", Outcome: analyze.Failed, Error: "panic: broken"},
		{Check: "c", Outcome: analyze.NoEvidence, Error: "screenshots: absent"},
		{Check: "d", Outcome: analyze.NoEvidence, Error: "styles: orphans was not recorded"},
		{Check: "e", Outcome: analyze.Abstained, Judged: 1, Abstained: 1, Reasons: map[string]int{"hits-truncated": 1}},
		{Check: "probe", Outcome: analyze.Found, Judged: 4},
	}
	if diff := cmp.Diff(want, result.Statuses); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestOneAnalyzerGivesTheSameBytesOnManyGoroutines(t *testing.T) {
	analyzer, err := analyze.New([]*analyze.Check{lasting(0)}, analyze.Config{Ignore: []string{"#late"}})
	if err != nil {
		t.Fatal(err)
	}
	outputs := make([]string, 8)
	var group sync.WaitGroup
	for i := range outputs {
		capture := analyzetest.Open(t, "timeline")
		group.Go(func() {
			result, err := analyzer.Run(capture)
			text, _ := json.Marshal(result)
			if outputs[i] = string(text); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if len(slices.Compact(outputs)) != 1 {
		t.Error("the outputs differ")
	}
}

func TestSameSite(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"https://cdn.shop.co.uk/a", "https://www.shop.co.uk"}: true,
		{"https://a.github.io", "https://b.github.io"}:         false,
		{"http://localhost:1", "http://localhost:2"}:           true,
		{"http://10.0.0.1", "http://127.0.0.1"}:                false,
		{"data:image/png,", "https://example.com"}:             true,
	} {
		if got := analyze.SameSite(pair[0], pair[1]); got != want {
			t.Errorf("%v: got %t", pair, got)
		}
	}
}

func TestQuotedTextIsPartedAtBlocksOnly(t *testing.T) {
	findings := analyzetest.Analyze(t, analyzetest.Open(t, "wording"), having("data-says", false), analyze.Config{}).Findings
	if len(findings) != 4 {
		t.Fatalf("%d findings, want 4", len(findings))
	}
	for _, f := range findings {
		if want := `div "` + f.Measured["data-says"].(string) + `"`; f.Target != want {
			t.Errorf("got %s, want %s", f.Target, want)
		}
	}
}

func TestARepeatedClassIsNamedOnceAndKeepsItsID(t *testing.T) {
	f := analyzetest.Analyze(t, analyzetest.Open(t, "wording"), having("data-repeats", true), analyze.Config{}).Findings[0]
	if f.Selector != "div.card" || f.Elements[0] != "div.card" || f.ID != "51868c526302" {
		t.Errorf("selector %s, elements %v, id %s", f.Selector, f.Elements, f.ID)
	}
}
