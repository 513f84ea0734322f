package fleet

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/testing/needs"
)

func TestAWorkerJudgesAsThisMachineDoes(t *testing.T) {
	needs.Browser(t)
	t.Parallel()
	s := newScene(t, longAckWait)
	s.work(s.connect(), nil)
	sound, damaged := filepath.Join(t.TempDir(), "sound"), filepath.Join(t.TempDir(), "damaged")
	for _, dir := range []string{sound, damaged} {
		_, err := s.standIn(t.Context(), site, dir, capture.Options{ID: "id", Profile: "desktop-light"})
		must(t, err)
	}
	must(t, os.WriteFile(filepath.Join(damaged, "nodes.arrow"), []byte("cut"), 0o644))
	judged := func(remote pipeline.JudgeFunc) []result.Capture {
		judge, err := pipeline.NewJudge(pipeline.Judging{Checks: []string{"text-invisible", "image-broken"}, Remote: remote})
		must(t, err)
		captures, err := judge.Captures(t.Context(), []string{sound, filepath.Join(sound, "missing"), damaged})
		must(t, err)
		return captures
	}
	local, remote := judged(nil), judged(s.submitter.Judge)
	if diff := cmp.Diff(local[:2], remote[:2], cmpopts.EquateEmpty(), cmp.AllowUnexported(result.Capture{}), cmpopts.IgnoreFields(result.Capture{}, "Durations", "SharedTime")); diff != "" || len(remote[0].Statuses) != 2 {
		t.Errorf("%d statuses; (-local +remote):\n%s", len(remote[0].Statuses), diff)
	}
	wantText(t, remote[2].NotMeasured, damaged+`: "nodes.arrow" is missing or differs`)
	s.await("the server is empty", s.holds(0, 0))

	own := *checks.All()[0]
	own.Name = "from-a-file"
	judge, err := pipeline.NewJudge(pipeline.Judging{Checks: []string{"image-broken"}, Extra: []*analyze.Check{&own}, Remote: s.submitter.Judge})
	must(t, err)
	captures, err := judge.Captures(t.Context(), []string{sound})
	if must(t, err); len(captures[0].Statuses) != 2 {
		t.Errorf("a check that no worker has was dropped: %+v", captures[0].Statuses)
	}
}
