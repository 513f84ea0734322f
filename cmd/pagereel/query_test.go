package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
)

func TestQueryAndLabelCommands(t *testing.T) {
	t.Chdir(t.TempDir())
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	stored, err := store.Store{Dir: store.DefaultDir}.Create(format.KindScan, map[string]string{"commit": "abc"})
	check(err)
	id, dir := stored.Slot(0, "cart", "phone-light")
	_, err = format.NewWriter(nil).Commit(dir, format.Manifest{ID: id, Kind: format.KindScan, URL: "http://localhost:1/cart", Profile: format.Profile{Name: "phone-light"}})
	check(err)
	check(stored.SaveAnalysis(&store.Analysis{Full: true},
		[]store.FindingRow{{Capture: id, ID: "f", Kind: "text-encoding", URL: "http://localhost:1/cart", Profile: "phone-light", Selector: "#total", JSON: "{}"}},
		[]store.StatusRow{{Capture: id, Kind: "text-encoding", Status: "findings"}}))
	check(os.WriteFile("saved.sql", []byte("\ufeff-- a comment\r\nselect selector\r\nfrom findings where kind = $kind;\r\n"), 0o644))
	check(os.WriteFile("sheet.csv", []byte("\ufeffMy labels\r\nPage;Kind;Selector;Verdict\r\n\r\n/cart;text-encoding;#gone;TRUE\r\n"), 0o644))

	for _, test := range []struct {
		args []string
		exit int
		want string
	}{
		{[]string{"query", "select kind, count(*) n from findings group by 1", "--format", "csv"}, 0, "kind,n\ntext-encoding,1\n"},
		{[]string{"query", "saved.sql", "--param", "kind=text-encoding", "--json"}, 0, `{"selector": "#total"}`},
		{[]string{"query", "introduced", "--json"}, 0, `"introduced_by": "abc"`},
		{[]string{"query", "introduce"}, 2, `did you mean "introduced"?`},
		{[]string{"query", "select", "1"}, 2, "one quoted argument"},
		{[]string{"query", "select 1", "--format", "cvs"}, 2, "unknown format"},
		{[]string{"query", "select 1", "--store", "nowhere"}, 2, "there is no store at nowhere"},
		{[]string{"query", "--schema", "styles", "--store", "nowhere"}, 0, "A CSS property"},
		{[]string{"query", "--export", filepath.Join("out", "parquet"), "findings"}, 0, ""},
		{[]string{"query", "select run_id from 'out/parquet/findings/*/*.parquet'"}, 0, stored.ID},
		{[]string{"label", "--labels", "sheet.csv"}, 0, "nothing reported it. If it has been fixed, remove the label.\n  text-encoding  /cart  #gone"},
		{[]string{"label", "--false", "000000"}, 2, `no finding has the id "000000"`},
		{[]string{"label", "--false", "b6253d", "--by", "a test"}, 0, "Recorded 1 label in pagereel-labels.csv."},
		{[]string{"query", "select verdict from labelled_findings", "--format", "csv"}, 0, "verdict\nfalse\n"},
		{[]string{"bench", "--replay"}, 2, "has no run of the bench"},
		{[]string{"bench", "--part", "page"}, 2, `did you mean "pages"?`},
		{[]string{"replay", "--against", "nonesuch"}, 2, "has no analysis nonesuch"},
	} {
		var out bytes.Buffer
		if exit := run(t.Context(), append([]string{"pagereel"}, test.args...), &out, &out); exit != test.exit || !strings.Contains(out.String(), test.want) {
			t.Errorf("%q: exit %d, want %d with %q:\n%s", test.args, exit, test.exit, test.want, &out)
		}
	}
}
