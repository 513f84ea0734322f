package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/report/document"
)

func TestEveryDocumentNamesItsToolAndCommand(t *testing.T) {
	inReleasedStore(t)
	for _, line := range []string{"checks", "runs", "prune --keep 9", "label " + releasedScan, "learn --min-views 1", "accept " + releasedScan, "report " + releasedScan} {
		args := strings.Fields(line)
		_, stdout, stderr := commandLine(t, append(args, "--json")...)
		var e document.Envelope
		if err := json.Unmarshal([]byte(stdout), &e); err != nil || e != (document.Envelope{Tool: "pagereel", Version: version.Number, Command: args[0], OK: true}) {
			t.Errorf("%s: %+v, %v\n%s", line, e, err, stderr)
		}
	}
}
