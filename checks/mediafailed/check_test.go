package mediafailed

import (
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
	"github.com/pagereel/pagereel/replay"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "media"), Check, "#corrupt", "min-size", 48, 49)
	analyzetest.Flips(t, analyzetest.Open(t, "media"), Check, "#small", "min-size", 47, 48)
	analyzetest.Flips(t, analyzetest.Open(t, "media"), Check, "#sound", "hold", 1000, 600_000)
}

func TestSeverity(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "media"), Check, analyze.Config{})
	for element, want := range map[string]analyze.Severity{"#large": analyze.High, "#missing": analyze.Medium} {
		if got := analyzetest.Find(t, result, element).Severity; got != want {
			t.Errorf("%s is %s, want %s", element, got, want)
		}
	}
}

func TestAbstentions(t *testing.T) {
	status := analyzetest.Analyze(t, analyzetest.Open(t, "media"), Check, analyze.Config{}).Statuses[0]
	for _, reason := range []string{"tool-blocked"} {
		if status.Reasons[reason] == 0 {
			t.Errorf("no %s among %v", reason, status.Reasons)
		}
	}
}

func TestErrors(t *testing.T) {
	result := analyzetest.Analyze(t, analyzetest.Open(t, "media"), Check, analyze.Config{})
	for element, want := range map[string]string{
		"#missing": "MEDIA_ERR_SRC_NOT_SUPPORTED", "#sources": "NETWORK_NO_SOURCE",
	} {
		if got := analyzetest.Find(t, result, element).Measured["error"]; got != want {
			t.Errorf("%s: error is %v, want %s", element, got, want)
		}
	}
}

func TestMissingCodecExcusesOnlyAnMP4ThatLoaded(t *testing.T) {
	for name, c := range map[string]struct {
		lacks         bool
		address, kind string
		response      *replay.Resource
		want          bool
	}{
		"served as MP4":   {true, "/clip", "", &replay.Resource{Status: 206, MIME: "video/mp4"}, true},
		"never requested": {true, "/clip", "video/mp4", nil, true},
		"missing":         {true, "/clip.mp4", "", &replay.Resource{Status: 404}, false},
		"WebM":            {true, "/clip.webm", "", &replay.Resource{Status: 200, MIME: "video/webm"}, false},
		"codec at hand":   {false, "/clip.mp4", "", &replay.Resource{Status: 200, MIME: "video/mp4"}, false},
	} {
		media := replay.Media{LacksH264: c.lacks, SourceURLs: []string{c.address}, SourceTypes: []string{c.kind}}
		if got := needsMissingCodec(media, func(string) *replay.Resource { return c.response }); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
