package viewportmetamissing

import (
	"testing"

	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "absent"), Check, "html", "width-ratio", 2.5, 2.52)
	analyzetest.Flips(t, analyzetest.Open(t, "absent"), Check, "html", "phone-width", 390, 389)
}
