package main

import (
	"archive/zip"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/report/document"
)

func TestEveryDocumentNamesItsToolAndCommand(t *testing.T) {
	archive, err := zip.OpenReader("../../internal/testing/contract/testdata/format-1.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".pagereel", archive); err != nil {
		t.Fatal(err)
	}
	_, rows, _ := commandLine(t, "query", "--format", "csv", "select run_id from runs where command = 'scan'")
	scan := strings.Fields(rows)[1]
	for _, line := range []string{"checks", "runs", "prune --keep 9", "label " + scan, "learn --min-views 1", "accept " + scan, "report " + scan} {
		args := strings.Fields(line)
		_, stdout, stderr := commandLine(t, append(args, "--json")...)
		var e document.Envelope
		if err := json.Unmarshal([]byte(stdout), &e); err != nil || e != (document.Envelope{Tool: "pagereel", Version: version.Number, Command: args[0], OK: true}) {
			t.Errorf("%s: %+v, %v\n%s", line, e, err, stderr)
		}
	}
}
