package pipeline_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/jobs/fix"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/testing/needs"
	"github.com/pagereel/pagereel/replay"
)

func isolatedBatch(t *testing.T, target string, profiles ...string) (*pipeline.Judge, pipeline.Batch) {
	t.Helper()
	judge, err := pipeline.NewJudge(pipeline.Judging{})
	if err != nil {
		t.Fatal(err)
	}
	return judge, pipeline.Batch{
		Store: store.Store{Dir: t.TempDir()}, Targets: []string{target}, Profiles: profiles, Options: capture.Options{Isolate: true}, Jobs: 1,
	}
}

func TestFixKeepsOnlyWhatWorks(t *testing.T) {
	needs.Browser(t)
	judge, batch := isolatedBatch(t, "testdata/fix/faults.html")
	report, err := judge.Fix(t.Context(), batch)
	if err != nil {
		t.Fatal(err)
	}
	changes := map[string]fix.Change{}
	for _, c := range report.Changes {
		changes[c.Kind+" "+c.Before[0].Selector] = c
	}
	const hostile = `[data-testid="a{}*{display:none}"]`
	for name, want := range map[string]struct{ status, css string }{
		"text-invisible p.note":         {fix.Fixed, "color: #"},
		"text-invisible #forced":        {fix.Fixed, ":not(#_#_#_)"},
		"text-invisible #card":          {fix.Fixed, "@media (max-width: 600px)"},
		"text-invisible " + hostile:     {fix.Fixed, hostile},
		"text-invisible #inline":        {fix.Rejected, "color: #"},
		"text-template-leak " + hostile: {fix.NotTried, ""},
		"scroll-lock-stuck body":        {fix.Fixed, ":root:has(dialog[open]"},
	} {
		if c := changes[name]; c.Status != want.status || !strings.Contains(c.CSS, want.css) {
			t.Errorf("%s is %q (%s) with %q; want %s with %q", name, c.Status, c.After, c.CSS, want.status, want.css)
		}
	}
	if strings.Contains(report.Stylesheet, "#inline") || !strings.Contains(report.Stylesheet, "A stopgap.") {
		t.Errorf("the stylesheet is:\n%s", report.Stylesheet)
	}
	if code := report.Conclude("low"); code != 1 || len(report.Findings) != 4 {
		t.Errorf("exit %d: %s", code, report.Verdict)
	}

	t.Run("the stopgap leaves an open dialog its lock", func(t *testing.T) {
		_, batch := isolatedBatch(t, "testdata/fix/dialog.html", "desktop-light")
		batch.Options.CSS = report.Stylesheet
		_, recorded, err := pipeline.Capture(t.Context(), batch)
		if err != nil {
			t.Fatal(err)
		}
		page, err := replay.Open(recorded[0].Dir)
		if err != nil {
			t.Fatal(err)
		}
		if got := page.Visits()[0].Last().Body().Style("overflow-y"); got != "hidden" {
			t.Errorf("overflow-y is %q", got)
		}
	})
}

func TestFixCuresWhatItUncoversOrKeepsNothing(t *testing.T) {
	needs.Browser(t)
	for below, want := range map[string]string{
		`<p style="color: #fdfdfd">Returns are free for thirty days</p>`: "fixed 2 of 2 findings",
		`<p>Your total is [object Object]</p>`:                           "fixed 0 of 1 finding",
	} {
		page := filepath.Join(t.TempDir(), "locked.html")
		markup := `<!doctype html><meta charset="utf-8"><body style="overflow: hidden; background: #fff"><h1>Shop</h1>` +
			strings.Repeat("<p>Tea from the hills</p>", 40) + `<script>addEventListener('scroll', () => scrollY > 300 && window.late?.replaceWith(late.content))</script><template id="late">` + below + `</template><p style="height: 200px">Contact us</p>`
		if err := os.WriteFile(page, []byte(markup), 0o600); err != nil {
			t.Fatal(err)
		}
		judge, batch := isolatedBatch(t, page, "desktop-light")
		report, err := judge.Fix(t.Context(), batch)
		if err != nil {
			t.Fatal(err)
		}
		if report.Conclude("low"); report.Verdict != want {
			t.Errorf("with %s: %s", below, report.Text())
		}
	}
}
