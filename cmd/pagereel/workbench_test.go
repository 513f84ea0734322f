package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/jobs/evidence"
)

const headings = `-- Every main heading.
SELECT capture_id, node_id, format('The heading is {:g} px', font_size_px) AS message, 'LOW' AS severity, contrast
FROM elements
WHERE visible AND tag = 'h1';
`

func csvOf(t *testing.T, sql string, flags ...string) string {
	t.Helper()
	code, stdout, stderr := commandLine(t, append([]string{"query", "--format", "csv", sql}, flags...)...)
	if code != 0 {
		t.Fatalf("%s: %s", sql, stderr)
	}
	_, rows, _ := strings.Cut(stdout, "\n")
	return strings.Join(strings.Fields(rows), " ")
}

func inspected(t *testing.T, args ...string) evidence.Element {
	t.Helper()
	var d struct{ Elements []evidence.Element }
	if code, stdout, stderr := commandLine(t, append([]string{"inspect", "--json"}, args...)...); code != 0 || json.Unmarshal([]byte(stdout), &d) != nil {
		t.Fatalf("inspect %v: exit %d\n%s%s", args, code, stdout, stderr)
	}
	return d.Elements[0]
}

func decisionOf(e evidence.Element, check string) analyze.Decision {
	return e.Decisions[slices.IndexFunc(e.Decisions, func(d analyze.Decision) bool { return d.Check == check })]
}

func TestASQLCheckIsRunInspectedLabelledAndGatedOnAReleasedStore(t *testing.T) {
	examples, _ := filepath.Abs("../../examples/sqlchecks")
	inReleasedStore(t)
	writeFiles(t, map[string]string{
		"checks/Main-Heading.SQL": headings,
		"gates.toml": `gate = [{name = "quiet", metric = "false_report_rate", kinds = ["main-heading"], at_most = 0.0, min_n = 1},
			{name = "known", metric = "known_recall", at_least = 1.0, min_n = 1}]`,
	})
	replayed := documentOf(t, "replay", releasedScan, "--sql-checks", "checks")
	i := slices.IndexFunc(replayed.Findings, func(f analyze.Finding) bool { return f.Kind == "main-heading" })
	if i < 0 {
		t.Fatalf("no finding of the SQL check: %s", replayed.Verdict)
	}
	found := replayed.Findings[i]
	if found.Severity != analyze.Low || found.Rect == nil || found.Measured["contrast"] == nil || !strings.HasPrefix(found.Target, "h1") {
		t.Errorf("%+v", found)
	}

	element := inspected(t, found.ID, "--sql-checks", "checks")
	if _, err := os.Stat(element.Picture); err != nil || element.Box == nil || len(element.Hits) == 0 || decisionOf(element, "main-heading").Verdict != analyze.Reported {
		t.Errorf("%v: %+v", err, element)
	}

	verdicts := func() string {
		return csvOf(t, "select gate, verdict from gate_verdicts", "--gates", "gates.toml", "--run", releasedScan)
	}
	if got := verdicts(); got != "quiet,fail known,inconclusive" {
		t.Errorf("unlabelled: %s", got)
	}
	says(t, 0, "label "+releasedScan+" --real "+strings.ReplaceAll(csvOf(t, "select finding_id from findings where kind = 'main-heading'"), " ", ","))
	if got := verdicts(); got != "quiet,pass known,pass" {
		t.Errorf("labelled: %s", got)
	}
	labelled, _ := os.ReadFile(defaultLabels)
	page := csvOf(t, "select min(page) from findings where kind = 'main-heading'")
	writeFiles(t, map[string]string{defaultLabels: string(labelled) + page + ",wrong-price,#nowhere,,real,model,\n"})
	if got := verdicts(); got != "quiet,pass known,fail" {
		t.Errorf("with a fault that nothing reported: %s", got)
	}
	says(t, 0, "label "+releasedScan, "Missed:", "wrong-price")

	before := csvOf(t, "select count(*) from findings")
	documentOf(t, "replay", releasedScan, "--ignore", "body")
	if after := csvOf(t, "select count(*) from findings"); after != before {
		t.Errorf("an experiment with --ignore turned %s findings into %s", before, after)
	}
	if only := documentOf(t, "replay", releasedScan, "--sql-checks", examples, "--checks", "off-palette"); len(only.Findings) == 0 ||
		slices.ContainsFunc(only.Findings, func(f analyze.Finding) bool { return f.Kind != "off-palette" }) {
		t.Errorf("--checks off-palette: %s", only.Verdict)
	}
}

func TestAMistakeInASQLCheckNamesItsFileAndLine(t *testing.T) {
	inReleasedStore(t)
	for sql, want := range map[string]string{
		"SELECT capture_id,\n  node_id message,\nFORM elements x":                         "mine.sql:3: syntax error",
		"SELECT capture_id, node_id,\n  colour AS message\nFROM elements":                 `mine.sql:2: Binder Error: Referenced column "colour"`,
		"SELECT *\n\nFROM elemnts":                                                        `mine.sql:3: there is no view named elemnts; did you mean "elements"?`,
		"SELECT capture_id, 'x' AS message FROM elements":                                 "mine.sql: the query has no column node_id",
		"COPY (SELECT 1) TO 'written.csv'":                                                "only one SELECT",
		"SELECT 1 capture_id, 1 node_id, content message FROM read_text('mine/mine.sql')": "disabled",
		"SELECT capture_id, node_id, tag message, 'grave' severity FROM elements":         `severity is high, medium or low, and not "grave"`,
	} {
		writeFiles(t, map[string]string{"mine/mine.sql": sql})
		says(t, 2, "replay "+releasedScan+" --sql-checks mine", want)
	}
	if _, err := os.Stat("written.csv"); err == nil {
		t.Error("a check wrote a file")
	}
}

func TestInspectSaysWhyAnElementWasNotReported(t *testing.T) {
	inReleasedStore(t)
	run := "--run=" + releasedScan
	if d := decisionOf(inspected(t, run, "--selector", "h1"), "text-invisible"); d.Verdict != analyze.Passed {
		t.Errorf("a readable heading: %+v", d)
	}
	if d := decisionOf(inspected(t, run, "--selector", "h1", "--set", "text-invisible.ratio=22"), "text-invisible"); d.Verdict != analyze.Reported {
		t.Errorf("under a limit that nothing meets: %+v", d)
	}
	says(t, 0, "inspect "+run+" --selector h1 --ignore /", "undecided, since --ignore names the page")
	says(t, 0, "inspect "+run+" --selector title", "it has no box", "had nothing to say of it")
	says(t, 2, "inspect "+run+" --selector #nowhere", "no element matches")
	says(t, 2, "inspect 000000000000", "no analysis")
}
