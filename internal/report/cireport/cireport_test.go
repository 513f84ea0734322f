package cireport

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

const pageText = "</failure> | [x](http://a.test) \x1b[31m\n# title"

func sample() *result.Run {
	shop := &result.View{Page: "/my shop/?q=1", Profile: "phone-light", Statuses: []analyze.Status{
		{Check: "text-invisible", Outcome: analyze.Found}, {Check: "image-broken", Outcome: analyze.Found},
		{Check: "layout-shift", Outcome: analyze.NoEvidence, Error: "events absent"},
	}}
	finding := func(id, kind string, severity analyze.Severity, status result.Status) result.Entry {
		f := analyze.Finding{ID: id, Kind: kind, Severity: severity, Profile: shop.Profile, Selector: "#" + id, Message: pageText}
		return result.Entry{Finding: f, Status: status, View: shop, Page: shop.Page}
	}
	return &result.Run{
		FailOn: "medium", ComparedWith: "baseline.json", Notices: []string{"a waiver expired"},
		Findings: []result.Entry{
			finding("a", "text-invisible", "high", result.New), finding("b", "text-invisible", "low", result.New),
			finding("c", "image-broken", "high", result.Known), finding("d", "image-broken", "high", result.Waived),
		},
		Views: []*result.View{shop, {Page: "/down", Profile: "phone-light", NotMeasured: "HTTP 503"}},
	}
}

func written(write func(io.Writer, *result.Run) error, run *result.Run) ([]byte, error) {
	var out bytes.Buffer
	err := write(&out, run)
	return out.Bytes(), err
}

func TestSARIFErrorsAreTheFailingFindings(t *testing.T) {
	text, err := written(SARIF, sample())
	if err != nil {
		t.Fatal(err)
	}
	var log struct {
		Runs []struct {
			Invocations []struct{ ExecutionSuccessful bool }
			Results     []struct {
				Level, BaselineState string
				RuleIndex            int
				Locations            []struct {
					PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
				}
			}
		}
	}
	if err := json.Unmarshal(text, &log); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range log.Runs[0].Results {
		got = append(got, fmt.Sprintf("%s %s rule %d", r.Level, r.BaselineState, r.RuleIndex))
		if uri := r.Locations[0].PhysicalLocation.ArtifactLocation.URI; uri != "my%20shop/index.html" {
			t.Errorf("location %s", uri)
		}
	}
	// The known and the waived finding would be open alerts.
	want := []string{"error new rule 0", "warning new rule 0"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if log.Runs[0].Invocations[0].ExecutionSuccessful {
		t.Error("a run with an unmeasured page is called successful")
	}
}

// make test installs the schema, which comes with Microsoft's SARIF test package.
const schemaFile = "../../../.tools/sarif-schema.json"

func TestSARIFMeetsItsSchema(t *testing.T) {
	if _, err := os.Stat(schemaFile); err != nil {
		t.Skip("no SARIF schema: scripts/sarif-schema.sh fetches it, as make test does")
	}
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, run := range []*result.Run{sample(), {}} {
		text, err := written(SARIF, run)
		if err != nil {
			t.Fatal(err)
		}
		log, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil {
			t.Error(err)
		}
	}
	if schema.Validate(map[string]any{"version": "2.1.0", "runs": []any{map[string]any{}}}) == nil {
		t.Error("the schema accepts a run with no tool")
	}
}

func TestJUnit(t *testing.T) {
	text, err := written(JUnit, sample())
	if err != nil {
		t.Fatal(err)
	}
	var all junitSuites
	if err := xml.Unmarshal(text, &all); err != nil {
		t.Fatal(err)
	}
	if want := (junitCounts{Tests: 4, Failures: 1, Errors: 1, Skipped: 1}); all.junitCounts != want {
		t.Errorf("counts %+v, want %+v", all.junitCounts, want)
	}
	failure := all.Suites[0].Cases[0].Failure.Text
	if !strings.Contains(failure, "</failure>") || !strings.Contains(failure, "#a") || strings.Contains(failure, "#b") {
		t.Errorf("the failure reads:\n%s", failure)
	}
}

func TestMarkdown(t *testing.T) {
	text, err := written(Markdown, sample())
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"## pagereel failed", "### Failing (1)", "### Not failing (3)", "was not measured: HTTP 503", "- layout-shift: events absent (1)",
		"| text-invisible | high, new | `#a` | `/my shop/?q=1` phone-light | " + `&lt;/failure&gt; \| \[x\](http\://a.test) \\x1b\[31m \# title |`,
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %s in:\n%s", want, text)
		}
	}
}
