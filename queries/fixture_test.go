package queries

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

// fixture writes a store row by row.
type fixture struct {
	testing.TB
	store.Store
}

func newFixture(t testing.TB) fixture { return fixture{t, store.Store{Dir: t.TempDir()}} }

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// nextMillisecond lets ids, which sort by the millisecond, follow the order of the test.
func nextMillisecond() {
	for start := time.Now().UnixMilli(); time.Now().UnixMilli() == start; {
	}
}

func (f fixture) run(tags map[string]string) *store.Run {
	nextMillisecond()
	run, err := f.Create(format.KindScan, tags)
	f.must(err)
	return run
}

// capture stores a page under the given id and returns its folder.
func (f fixture) capture(run *store.Run, id, path string, page *format.Page, change ...func(*format.Manifest)) string {
	manifest := format.Manifest{
		ID: id, Kind: format.KindScan, URL: "http://localhost:3000" + path, Profile: format.Profile{Name: "desktop-light"},
		StyleProperties: []string{"display", "color"},
	}
	for _, apply := range change {
		apply(&manifest)
	}
	writer := format.NewWriter(nil)
	if page != nil {
		page.AddTo(writer)
	}
	_, dir := run.Slot(0, id, manifest.Profile.Name)
	_, err := writer.Commit(dir, manifest)
	f.must(err)
	return dir
}

func (f fixture) analysis(run *store.Run, full bool, statuses []store.StatusRow, findings ...store.FindingRow) string {
	nextMillisecond()
	analysis := &store.Analysis{Full: full}
	f.must(run.SaveAnalysis(analysis, findings, statuses))
	return analysis.ID
}

// comparisons stores an analysis that has only these.
func (f fixture) comparisons(run *store.Run, full bool, rows ...ledger.Comparison) string {
	nextMillisecond()
	analysis := &store.Analysis{Full: full}
	f.must(run.SaveAnalysis(analysis, nil, nil))
	f.must(ledger.WriteComparisons(analysis.Dir, rows))
	return analysis.ID
}

func finding(capture, path, kind, selector string) store.FindingRow {
	return store.FindingRow{
		Capture: capture, ID: kind + path + selector, Kind: kind, Severity: "high", URL: "http://localhost:3000" + path,
		Profile: "desktop-light", Selector: selector, Elements: []string{selector}, JSON: `{"measured":{"ratio":1.2}}`,
	}
}

func statuses(kind, status string, captures ...string) (rows []store.StatusRow) {
	for _, capture := range captures {
		rows = append(rows, store.StatusRow{Capture: capture, Kind: kind, Status: status})
	}
	return rows
}

func (f fixture) open(options Options) *DB {
	if options.Stores == nil {
		options.Stores = []string{f.Dir}
	}
	db, err := Open(f.Context(), options)
	f.must(err)
	f.Cleanup(func() { f.must(db.Close()) })
	return db
}

// want compares a query's rows, as CSV with no header.
func (f fixture) want(db *DB, query string, rows ...string) {
	f.Helper()
	f.wantWith(db, query, nil, rows...)
}

func (f fixture) wantWith(db *DB, query string, params Params, rows ...string) {
	f.Helper()
	var out bytes.Buffer
	if err := db.Print(f.Context(), &out, "csv", query, params); err != nil {
		f.Fatalf("%s: %v", query, err)
	}
	got := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")[1:]
	if diff := cmp.Diff(append([]string{}, rows...), got); diff != "" {
		f.Errorf("%s (-want +got):\n%s", query, diff)
	}
}

// hoverPage has a button that is black at rest, and white and wider under the pointer.
func hoverPage() *format.Page {
	always, rest, hover := format.Span{Last: 2}, format.Span{Last: 1}, format.Span{First: 2, Last: 2}
	return &format.Page{
		Snapshots: []format.Snapshot{{ID: 0, Reason: "settled"}, {ID: 1, Reason: "re-read"}, {ID: 2, Reason: "hover"}},
		Nodes: []format.Node{
			{ID: 0, Span: always, Parent: format.None, Type: "element", Tag: "body", Style: 0},
			{ID: 1, Span: rest, Type: "element", Tag: "button", Style: 1, AttrNames: []string{"id", "x", "x"}, AttrValues: []string{"buy", "1", "2"}},
			{ID: 1, Span: hover, Type: "element", Tag: "button", Style: 2},
			{ID: 2, Span: always, Type: "element", Tag: "img", Style: format.None},
		},
		Styles:      []format.Style{{ID: 0, Values: []int32{0, 1}}, {ID: 1, Values: []int32{0, 2}}, {ID: 2, Values: []int32{0, 3}}},
		StyleValues: []format.StyleValue{{ID: 0, Value: "block"}, {ID: 1, Value: "grey"}, {ID: 2, Value: "black"}, {ID: 3, Value: "white"}},
		Boxes: []format.Box{
			{Node: 1, Span: rest, Width: 20.1, Height: 20, ClientWidth: float32(math.NaN())},
			{Node: 1, Span: hover, Width: 30, Height: 20},
			{Node: 2, Span: always, Width: 100, Height: 50},
		},
		Images: []format.Image{{Node: 2, Span: always, URL: "/big.png", State: "loaded", NaturalWidth: 800}},
		Resources: []format.Resource{
			{URL: "/gone.png", Type: "image", Status: 404},
			{URL: "/blocked.js", Type: "script", Status: format.None, Failure: "net::ERR_BLOCKED_BY_CLIENT", Tool: "blocked"},
		},
	}
}
