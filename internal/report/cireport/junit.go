package cireport

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/result"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes the run as JUnit XML: a suite for each page and profile, and a
// case for each check. A check that could not decide is skipped, never passed.
// A comparison also has a suite of its changes.
func JUnit(out io.Writer, run *result.Run) error {
	type key struct{ page, profile, kind string }
	found := map[key][]result.Entry{}
	for _, f := range run.Findings {
		k := key{f.View.Page, f.Profile, f.Kind}
		found[k] = append(found[k], f)
	}

	all := junitSuites{Name: "pagereel"}
	if run.Comparison != nil {
		all.add(changeSuite(run))
	}
	for _, view := range run.Views {
		suite := junitSuite{Name: safetext.Terminal(fmt.Sprintf("%s (%s)", view.Page, view.Profile))}
		if view.NotMeasured != "" {
			suite.Cases = append(suite.Cases, junitCase{Name: "measured", Error: &junitMessage{Message: safetext.Terminal(view.NotMeasured)}})
		}
		for _, check := range view.Statuses {
			k := key{view.Page, view.Profile, check.Check}
			suite.Cases = append(suite.Cases, checkCase(run, check, found[k]))
			delete(found, k)
		}
		all.add(suite)
	}
	for _, problem := range run.Problems() {
		all.add(junitSuite{Name: "run", Cases: []junitCase{{Name: "complete", Error: &junitMessage{Message: safetext.Terminal(problem)}}}})
	}
	document, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, document)
	return err
}

func checkCase(run *result.Run, check analyze.Status, findings []result.Entry) junitCase {
	c := junitCase{Name: check.Check}
	var failing, passing []string
	for _, f := range findings {
		if !run.Fails(f) {
			passing = append(passing, describe(f))
			continue
		}
		failing = append(failing, describe(f))
		if c.Failure == nil {
			c.Failure = &junitMessage{Message: safetext.Terminal(f.Message)}
		}
	}
	if result.Decided(check) && check.Abstained > 0 {
		passing = append(passing, "Not judged: "+safetext.Terminal(result.Why(check)))
	}
	c.Output = strings.Join(passing, "\n\n")
	undecided := &junitMessage{Message: safetext.Terminal(string(check.Outcome) + ": " + result.Why(check))}
	switch {
	case c.Failure != nil:
		c.Failure.Text = strings.Join(failing, "\n\n")
	case check.Outcome == analyze.Failed:
		c.Error = undecided
	case !result.Decided(check):
		c.Skipped = undecided
	}
	return c
}

func (all *junitSuites) add(suite junitSuite) {
	for i, c := range suite.Cases {
		suite.Cases[i].Class = suite.Name
		suite.count(c)
		all.count(c)
	}
	all.Suites = append(all.Suites, suite)
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}
