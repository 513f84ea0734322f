package cireport

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/result/review"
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

// JUnit returns the run as JUnit XML: a suite for each page and profile, and a
// case for each check. A check that could not decide is skipped, never passed.
func JUnit(run *review.Run) ([]byte, error) {
	type key struct{ page, profile, kind string }
	found := map[key][]review.Finding{}
	for _, f := range run.Findings {
		k := key{f.View, f.Profile, f.Kind}
		found[k] = append(found[k], f)
	}

	all := junitSuites{Name: "pagereel"}
	for _, view := range run.Views {
		suite := junitSuite{Name: safetext.Terminal(fmt.Sprintf("%s (%s)", view.Page, view.Profile))}
		if view.NotMeasured != "" {
			suite.Cases = append(suite.Cases, junitCase{Name: "measured", Error: &junitMessage{Message: safetext.Terminal(view.NotMeasured)}})
		}
		for _, check := range view.Checks {
			k := key{view.Page, view.Profile, check.Kind}
			suite.Cases = append(suite.Cases, checkCase(run, check, found[k]))
			delete(found, k)
		}
		for i, c := range suite.Cases {
			suite.Cases[i].Class = suite.Name
			suite.count(c)
			all.count(c)
		}
		all.Suites = append(all.Suites, suite)
	}
	for _, problem := range run.Problems {
		c := junitCase{Class: "run", Name: "complete", Error: &junitMessage{Message: safetext.Terminal(problem)}}
		suite := junitSuite{Name: "run", Cases: []junitCase{c}}
		suite.count(c)
		all.count(c)
		all.Suites = append(all.Suites, suite)
	}
	document, err := xml.MarshalIndent(all, "", "  ")
	return []byte(xml.Header + string(document) + "\n"), err
}

func checkCase(run *review.Run, check review.Check, findings []review.Finding) junitCase {
	c := junitCase{Name: check.Kind}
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
	if check.Decided() && check.Abstained > 0 {
		passing = append(passing, "Not judged: "+safetext.Terminal(check.Why()))
	}
	c.Output = strings.Join(passing, "\n\n")
	undecided := &junitMessage{Message: safetext.Terminal(check.Status + ": " + check.Why())}
	switch {
	case c.Failure != nil:
		c.Failure.Text = strings.Join(failing, "\n\n")
	case check.Status == "failed":
		c.Error = undecided
	case !check.Decided():
		c.Skipped = undecided
	}
	return c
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
