package sight

import (
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestOf(t *testing.T) {
	const allow, signIn = "--allow-origin http://127.0.0.1:", "pagereel login"
	for name, want := range map[string]string{
		"starved-list": allow, "starved-message": allow, "starved-root": allow, "starved-frame": allow, "rendered": "", "drop-zone": "", "drop-zone-positioned": "",
		"refused": signIn, "sent-on": signIn, "form": "",
	} {
		miss, err := Of(analyzetest.Open(t, name), false)
		if err != nil || !strings.Contains(miss.Reason, want) || (want == "") != (len(miss.Void) == 0) {
			t.Errorf("%s: got %+v, %v; want %q", name, miss, err, want)
		}
	}
}
