package queries

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCapturesOutsideAStore(t *testing.T) {
	f, elsewhere := newFixture(t), newFixture(t)
	f.capture(f.run(nil), "stored", "/", nil)
	// Their folders have one name, and one of them is given twice.
	var dirs []string
	for _, id := range []string{"a", "b"} {
		dir := filepath.Join(t.TempDir(), "capture")
		f.must(os.Rename(elsewhere.capture(elsewhere.run(nil), id, "/"+id, hoverPage()), dir))
		dirs = append(dirs, dir)
	}
	db := f.open(Options{Captures: append(dirs, dirs[0])})
	f.want(db, "SELECT capture_id, run_id = 'unstored' FROM captures JOIN runs USING (run_id) ORDER BY 1", "a,true", "b,true", "stored,false")
	f.want(db, "SELECT folder FROM captures JOIN nodes USING (capture_id) WHERE tag = 'button' ORDER BY capture_id", dirs...)
	for _, view := range viewNames() {
		if _, err := db.Query(t.Context(), "FROM "+view, nil); err != nil {
			t.Errorf("%s: %v", view, err)
		}
	}
	if beside, _ := os.ReadDir(filepath.Dir(dirs[0])); len(beside) != 1 || len(db.Skipped()) > 0 {
		t.Errorf("beside the capture are %v; skipped: %v", beside, db.Skipped())
	}
	if _, err := Open(t.Context(), Options{Captures: []string{f.Dir}}); err == nil || !strings.Contains(err.Error(), f.Dir) {
		t.Errorf("a folder that is no capture: %v", err)
	}
}
