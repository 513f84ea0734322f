package teamtest

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

type reportEntry struct {
	Kind, Status string
	Places       []struct {
		Status, Selector, Command string
		Shot                      struct{ Outline []float64 }
	}
}

type reportData struct {
	OK      bool
	Entries []reportEntry
	Walks   []struct {
		States []struct{ Route string }
		Edges  []struct {
			Control string
			Shots   []struct{ Caption string }
		}
	}
}

func (p project) report(name string) (data reportData) {
	p.Helper()
	match := regexp.MustCompile(`id="data">(.*)</script>`).FindStringSubmatch(p.read(name))
	if err := json.Unmarshal([]byte(match[1]), &data); err != nil {
		p.Fatal(err)
	}
	return data
}

func TestOnlyThePlantedFaultFailsTheGate(t *testing.T) {
	p := newProject(t)
	footer := func(class, before string) string {
		return `<footer>` + before + `<p class="` + class + `" style="color: #fdfdfd">Open on Saturdays</p></footer>`
	}
	p.write("pagereel.toml", "isolate = true\njobs = 1\n[scan]\nprofile = 'desktop-light'\n")
	p.write("my site/index.html", page(footer("Footer_note__a1B2c", "")))
	p.write("my site/docs/beans.html", page(footer("Footer_note__a1B2c", "")))
	p.run(1, `pagereel scan "my site"`)
	p.says(p.run(0, "pagereel accept"), "holds 2 findings")
	p.run(0, "pagereel replay --baseline pagereel-baseline.json")

	// A new build: other hashes, an unrelated edit, another port, and one new fault.
	p.write("my site/index.html", page(footer("Footer_note__Z9y8X", "<p>Closed in January</p>")))
	p.write("my site/docs/beans.html", page(`<p id="fee">Fee: $NaN</p>`+footer("Footer_note__Z9y8X", "")))
	terminal := p.run(1, `pagereel scan "my site" --baseline pagereel-baseline.json --sarif o.sarif --junit o.xml --markdown o.md --html o.html`)
	p.says(terminal, "#fee", "1 new, 2 known, 0 waived, 0 fixed", "!footer")
	p.says(p.read("o.xml"), `name="pagereel" tests=`, `failures="1"`, `!failures="2"`)
	p.says(p.read("o.md"), "### Failing (1)", "### Not failing (1)")
	sarif := p.read("o.sarif")
	p.says(sarif, `"uri": "my%20site/docs/beans.html"`)
	if errors, results := strings.Count(sarif, `"level": "error"`), strings.Count(sarif, `"ruleId"`); errors != 1 || results != 1 {
		t.Errorf("the SARIF has %d errors among %d results", errors, results)
	}

	data := p.report("o.html")
	if data.OK || len(data.Entries) != 2 || data.Entries[1].Status != "known" || len(data.Entries[1].Places) != 2 {
		t.Fatalf("the report holds %+v", data)
	}
	planted := data.Entries[0].Places[0]
	if planted.Status != "new" || planted.Selector != "#fee" || len(planted.Shot.Outline) != 4 {
		t.Errorf("the new entry is %+v", planted)
	}

	waiver := func(expires string) {
		p.write("waivers.json", `[{"page": "/docs/*", "kind": "text-template-leak", "reason": "fees are under review", "expires": "`+expires+`"}]`)
	}
	const gated = "pagereel replay --baseline pagereel-baseline.json --waivers waivers.json"
	waiver("2999-01-01")
	p.says(p.run(0, gated), "0 new, 2 known, 1 waived")
	waiver("2020-01-01")
	p.says(p.run(1, gated), "expired on 2020-01-01: fees are under review")

	p.says(planted.Command, "--root 'my site'")
	p.says(p.run(1, planted.Command), "#fee", "!footer")
}
