package queries

import (
	"slices"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
)

// TestRecipes runs every named query on five releases. #old is in all of them.
// #back is in v1, gone in v2 and back from v3; in v4 the check abstained.
func TestRecipes(t *testing.T) {
	f := newFixture(t)
	var ids []string
	for _, release := range []string{"v1", "v2", "v3", "v4", "v5"} {
		run := f.run(map[string]string{"commit": release})
		ids = append(ids, run.ID)
		f.capture(run, release, "/", nil)
		rows := statuses("k", "findings", release)
		findings := []store.FindingRow{finding(release, "/", "k", "#old"), finding(release, "/", "k", "#back")}
		switch release {
		case "v1":
			findings = append(findings, finding(release, "/", "k", "#fixed"))
		case "v2":
			findings = findings[:1]
		case "v4":
			findings, rows[0].Status, rows[0].Reasons, rows[0].ReasonCounts = nil, "abstained", []string{"hidden-tab"}, []int32{3}
		case "v5":
			f.capture(run, "down", "/down", nil, func(m *format.Manifest) { m.NotMeasured = "refused" })
			f.capture(run, "dark", "/cart", hoverPage(), func(m *format.Manifest) {
				m.Profile = format.Profile{Name: "phone-dark", Mobile: true, Dark: true}
			})
			rows, findings = append(rows, statuses("d", "findings", "dark")...), append(findings, finding("dark", "/cart", "d", "#buy"))
		}
		f.analysis(run, true, rows, findings...)
	}
	answers := map[string][]string{
		"summary":          {"k,high,2,1", "d,high,1,1"},
		"introduced":       {"d,/cart,phone-dark,#buy,v5,", "k,/,desktop-light,#back,v3,v2", "k,/,desktop-light,#old,v1,"},
		"trend":            {ids[0] + ",v1,1,3,3", ids[1] + ",v2,1,1,1", ids[2] + ",v3,1,2,2", ids[3] + ",v4,1,0,0", ids[4] + ",v5,2,3,1.5"},
		"widespread":       {"d,#buy,1,/cart", "k,#back,1,/", "k,#old,1,/"},
		"dark-only":        {"d,/cart,#buy"},
		"not-covered":      {"k,hidden-tab,3,/", "page,refused,1,/down"},
		"failed-requests":  {"/gone.png,image,404,1"},
		"palette":          {"black,1,1", "grey,1,1"},
		"small-targets":    {"/cart,button,buy,,20.1,20"},
		"oversized-images": {"/big.png,800,100"},
	}
	db := f.open(Options{})
	for _, named := range AllNamed() {
		params := Params{}
		for name := range named.Params {
			params[name] = nil
		}
		if len(answers[named.Name]) == 0 {
			t.Errorf("%s has no expected answer", named.Name)
		}
		f.wantWith(db, named.SQL, params, answers[named.Name]...)
		if named.Name == "introduced" {
			params["kind"] = "k"
			f.wantWith(db, named.SQL, params, answers[named.Name][1:]...)
		}
	}
}

func named(name string) string {
	return AllNamed()[slices.IndexFunc(AllNamed(), func(n Named) bool { return n.Name == name })].SQL
}

func TestAChangedThresholdBlamesNoRelease(t *testing.T) {
	f := newFixture(t)
	for _, c := range []struct {
		release  string
		settings map[string]float64
		has      []string
	}{
		{"v1", nil, nil}, {"v2", map[string]float64{"k.ratio": 4}, []string{"#old"}}, {"v3", map[string]float64{"k.ratio": 4, "other.size": 1}, []string{"#old", "#new"}},
	} {
		run := f.run(map[string]string{"commit": c.release})
		f.capture(run, c.release, "/", nil)
		var findings []store.FindingRow
		for _, selector := range c.has {
			findings = append(findings, finding(c.release, "/", "k", selector))
		}
		f.must(run.SaveAnalysis(&store.Analysis{Full: true, Settings: c.settings}, findings, statuses("k", "findings", c.release)))
	}
	f.wantWith(f.open(Options{}), named("introduced"), Params{"tag": nil, "kind": nil}, "k,/,desktop-light,#new,v3,v2", "k,/,desktop-light,#old,v2,")
}

func TestARandomPortDoesNotSplitAResource(t *testing.T) {
	f := newFixture(t)
	for _, origin := range []string{"http://127.0.0.1:4001", "http://127.0.0.1:4002"} {
		page := &format.Page{Resources: []format.Resource{{URL: origin + "/gone.png", Type: "image", Status: 404}, {URL: "http://127.0.0.1:9000/api", Type: "fetch", Status: 500}}}
		f.capture(f.run(nil), origin[len(origin)-4:], "/", page, func(m *format.Manifest) { m.URL = origin + "/" })
	}
	f.want(f.open(Options{}), named("failed-requests"), "/gone.png,image,404,1", "http://127.0.0.1:9000/api,fetch,500,1")
}
