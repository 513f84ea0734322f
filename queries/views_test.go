package queries

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
)

func TestNodesAreThePageAtRest(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	f.capture(run, "a", "/", hoverPage())
	db := f.open(Options{})
	f.want(db, "select n.tag, s.value from nodes n join styles s using (capture_id, style_id) where s.property = 'color' order by 1",
		"body,grey", "button,black")
	f.want(db, "select value from nodes join styles using (capture_id, style_id) where property = 'display' and id = 'buy'", "block")
	f.want(db, "select s.value from node_versions join styles s using (capture_id, style_id) where property = 'color' and tag = 'button' order by 1",
		"black", "white")
	f.want(db, "select id, attributes['x'], width_px, client_width_px is null from nodes join boxes using (capture_id, node_id) where tag = 'button'",
		"buy,1,20.1,true")
	f.want(db, "select tag from nodes where parent_id is null or style_id is null order by 1", "body", "img")
}

func TestFindingsAreEachCapturesLatestFullAnalysis(t *testing.T) {
	f := newFixture(t)
	run := f.run(map[string]string{"commit": "abc"})
	f.capture(run, "a", "/a", nil)
	f.capture(run, "b", "/orders/17?x=1", nil)
	f.analysis(run, true, statuses("k", "findings", "a", "b"), finding("a", "/a", "k", "#old"), finding("b", "/b", "k", "#kept"))
	f.want(f.open(Options{}), "select selector from findings order by 1", "#kept", "#old")

	f.analysis(run, true, statuses("k", "clean", "a"))
	partial := f.analysis(run, false, statuses("k", "findings", "a"), finding("a", "/a", "k", "#tuned"))
	db := f.open(Options{})
	f.want(db, "select selector, page, measured.ratio::DOUBLE from findings", "#kept,/b,1.2")
	f.want(db, "select capture_id, status from check_status order by 1", "a,clean", "b,findings")
	f.want(db, "select count(*), (select count(*) from analyses where is_full) from all_findings", "3,2")
	f.want(db, "select tags['commit'], route from runs join captures using (run_id) order by 2", "abc,/a", "abc,/orders/:id")
	f.want(f.open(Options{Analyses: []string{partial}}), "select selector from findings", "#tuned")
}

func TestEveryViewIsDescribedAndAnswers(t *testing.T) {
	f := newFixture(t)
	f.capture(f.run(nil), "a", "/", hoverPage())
	db := f.open(Options{})
	views, err := Views(t.Context())
	f.must(err)
	for _, view := range views {
		if view.Doc == "" {
			t.Errorf("%s has no description", view.Name)
		}
		for _, column := range view.Columns {
			if column.Doc == "" {
				t.Errorf("%s.%s has no description", view.Name, column.Name)
			}
		}
		_, err := db.Query(t.Context(), "from "+view.Name, nil)
		f.must(err)
	}
	if got, want := len(evidenceTables()), len(format.PageTables()); got != want {
		t.Errorf("%d of the format's %d tables have a view", got, want)
	}
}

func TestCatalogListsEveryView(t *testing.T) {
	f := newFixture(t)
	f.capture(f.run(nil), "a", "/", hoverPage())
	db := f.open(Options{})
	f.want(db, "select comment from duckdb_columns() where table_name = 'findings' and column_name = 'severity'", `"high, medium or low."`)
	f.want(db, "select count(*) from nodes", "3")
	f.want(db, "select column_name from (describe labels) limit 1", "page")
	if _, err := db.Query(t.Context(), "from finding", nil); err == nil || !strings.Contains(err.Error(), `did you mean "findings"`) {
		t.Errorf("got %v", err)
	}
}

func TestValuesAndFormats(t *testing.T) {
	f := newFixture(t)
	f.run(nil)
	db := f.open(Options{})
	for _, test := range []struct{ format, query, want string }{
		{"json", "select sum(x) a, 1.50 a, 'nan'::double n, date '2026-01-02' d, map{'k': [1]} m, null z from range(3) t(x)",
			"[\n {\"a\": 3, \"a_1\": 1.5, \"n\": \"NaN\", \"d\": \"2026-01-02\", \"m\": {\"k\":[1]}, \"z\": null}\n]\n"},
		{"json", "select 1 where false", "[]\n"},
		{"csv", "select '=1+1' a, -3 b", "a,b\n'=1+1,-3\n"},
		{"table", "select '日本' || chr(27) || '[2J' t, 10 n union all select null, 7", "t             n\n-----------  --\n日本\\x1b[2J  10\nNULL          7\n"},
		{"markdown", "select '|<b>' t", "| t |\n|---|\n| \\|&lt;b&gt; |\n"},
	} {
		var out bytes.Buffer
		f.must(db.Print(t.Context(), &out, test.format, test.query, nil))
		if out.String() != test.want {
			t.Errorf("%s as %s:\n%s\nwant\n%s", test.query, test.format, &out, test.want)
		}
	}
	if _, err := db.Query(t.Context(), "select 'é'\nfrom findings;\nГемо Леригу", nil); err == nil || !strings.Contains(err.Error(), "line 3 of the SQL: syntax error") {
		t.Errorf("got %v", err)
	}
	f.want(db, "pivot (select 'a' k, 1 n) on k using sum(n)", "1")
	if _, err := db.Query(t.Context(), "select $kind", nil); err == nil || !strings.Contains(err.Error(), "--param kind=") {
		t.Errorf("got %v", err)
	}
}

func TestReadOnly(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	f.capture(run, "a", "/", hoverPage())
	options := Options{Stores: []string{f.Dir}}
	result, err := ReadOnly(t.Context(), options, "select tag from nodes order by 1;", 2)
	f.must(err)
	if len(result.Rows) != 2 || !result.Truncated || result.Rows[1][0] != "button" {
		t.Errorf("got %+v", result)
	}
	written := filepath.Join(f.Dir, "out.csv")
	for query, want := range map[string]string{
		"from read_text('" + filepath.Join(run.Dir, "run.json") + "')": "disabled by configuration",
		"from glob('" + f.Dir + "/*')":                                 "disabled by configuration",
		"copy (select 1) to '" + written + "'":                         "only one SELECT",
		"set enable_external_access = true":                            "only one SELECT",
		"select 1; select 2":                                           "only one SELECT",
		"selec 1":                                                      "syntax error",
	} {
		if _, err := ReadOnly(t.Context(), options, query, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", query, err, want)
		}
	}
}

func TestExport(t *testing.T) {
	f := newFixture(t)
	first, second := f.run(nil), f.run(nil)
	f.capture(first, "a", "/", hoverPage())
	f.capture(second, "b", "/", hoverPage())
	db := f.open(Options{})
	folder, database := filepath.Join(t.TempDir(), "it's"), filepath.Join(t.TempDir(), "all.duckdb")
	f.must(db.Export(t.Context(), folder, "nodes", "findings", "labels"))
	f.must(db.Export(t.Context(), database))
	if err := db.Export(t.Context(), database); err == nil {
		t.Error("an export replaced a file")
	}
	glob := strings.ReplaceAll(folder, "'", "''")
	f.want(db, "select run_id, count(*) from '"+glob+"/nodes/*/*.parquet' group by 1 order by 1", first.ID+",3", second.ID+",3")
	f.want(db, "select count(kind) from '"+glob+"/findings/*.parquet'", "0")
	f.want(db, "attach '"+database+"' as saved; select count(*) from saved.styles", "12")

	var out bytes.Buffer
	f.must(db.Print(t.Context(), &out, "parquet", "from nodes where tag = $tag; -- buttons", Params{"tag": "button"}))
	if !strings.HasPrefix(out.String(), "PAR1") {
		t.Error("the answer is not Parquet")
	}
}
