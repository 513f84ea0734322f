// Package cireport writes a run in the formats that CI systems show: SARIF,
// JUnit XML and Markdown.
package cireport

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/result"
)

type object = map[string]any

// SARIF writes the run as a SARIF 2.1.0 log. The findings and changes that fail the gate
// are its errors; known, accepted and waived ones are left out, since GitHub ignores a
// result's suppressions and would open an alert for each.
func SARIF(out io.Writer, run *result.Run) error {
	var alerts []alert
	for _, c := range run.OpenChanges() {
		alerts = append(alerts, changeAlert(run, c))
	}
	accepted, summaries := 0, result.Summaries()
	for _, f := range run.Findings {
		if f.Accepted() {
			accepted++
			continue
		}
		alerts = append(alerts, alert{
			rule: f.Kind, summary: cmp.Or(summaries[f.Kind], f.Kind), text: describe(f), element: f.Element(), file: artifact(f.View.File(), f.Page), line: 1,
			id: f.ID, severity: f.Severity, url: f.URL, profile: f.Profile, fails: run.Fails(f), isNew: f.Status == result.New,
		})
	}
	var kinds []string
	rules, results := []object{}, []object{}
	for _, a := range alerts {
		if !slices.Contains(kinds, a.rule) {
			kinds = append(kinds, a.rule)
			summary := object{"text": a.summary}
			rules = append(rules, object{"id": a.rule, "shortDescription": summary, "fullDescription": summary, "help": summary})
		}
		results = append(results, a.result(slices.Index(kinds, a.rule)))
	}

	notifications := []object{}
	problems := run.Troubles()
	for _, problem := range problems {
		notifications = append(notifications, object{"level": "error", "message": sarifMessage(problem)})
	}
	for _, notice := range run.Notices {
		notifications = append(notifications, object{"level": "warning", "message": sarifMessage(notice)})
	}
	if accepted > 0 {
		notifications = append(notifications, object{"level": "note", "message": sarifMessage(fmt.Sprintf("Known or waived findings left out: %d.", accepted))})
	}
	if n := len(run.ExcusedChanges()); n > 0 {
		notifications = append(notifications, object{"level": "note", "message": sarifMessage(fmt.Sprintf("Accepted or waived changes left out: %d.", n))})
	}
	return console.JSON(out, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "pagereel", "version": version.Number, "rules": rules}},
			"invocations": []object{{"executionSuccessful": len(problems) == 0, "toolExecutionNotifications": notifications}},
			"results":     results,
		}},
	})
}

// alert is a finding or a change, as SARIF tells it.
type alert struct {
	rule, summary, text, element, file string
	line                               int
	id, url, profile                   string
	severity                           analyze.Severity
	fails, isNew                       bool
}

func (a alert) result(ruleIndex int) object {
	location := object{"physicalLocation": object{"artifactLocation": object{"uri": a.file}, "region": object{"startLine": a.line}}}
	if a.element != "" {
		location["logicalLocations"] = []object{{"fullyQualifiedName": a.element, "kind": "element"}}
	}
	listed := object{
		"ruleId":    a.rule,
		"ruleIndex": ruleIndex,
		"level":     "warning",
		"message":   sarifMessage(a.text),
		"locations": []object{location},
		// GitHub tells alerts apart by this key alone, and else by a line that all of a page's findings share.
		"partialFingerprints": object{"primaryLocationLineHash": a.id},
		"properties":          object{"id": a.id, "severity": a.severity, "url": a.url, "profile": a.profile},
	}
	if a.fails {
		listed["level"] = "error"
	}
	if a.isNew {
		listed["baselineState"] = "new"
	}
	return listed
}

// sarifEscaper keeps page text from reading as an embedded link, which is all
// the markup that SARIF's plain text has in a message with no arguments.
var sarifEscaper = strings.NewReplacer("](", `\](`)

func sarifMessage(text string) object { return object{"text": sarifEscaper.Replace(text)} }

// artifact is a relative reference, since code scanning refuses an http location: the file if there is one, or else the page key's path.
func artifact(file, page string) string {
	path := filepath.ToSlash(file)
	if path == "" {
		path, _, _ = strings.Cut(page, "#")
		path, _, _ = strings.Cut(path, "?")
		if strings.HasSuffix(path, "/") {
			path += "index.html"
		}
	}
	return (&url.URL{Path: strings.TrimLeft(path, "/")}).String()
}

// describe says all that is known of a finding, in plain text.
func describe(f result.Entry) string {
	return factLines(f.Message, [][2]string{
		{"Element", f.Element()}, {"Page", fmt.Sprintf("%s (%s)", f.Page, f.Profile)}, {"Measured", strings.Join(f.Measurements(), ", ")},
		{"Threshold", f.Limit()}, {"Likely rule", f.LikelyRule()}, {"Fix", f.Fix()}, {"Advice", f.Advice()}, {"Gate", f.Note}, {"Reproduce", f.Command},
	})
}

// factLines is the message, and a line for each named fact that is not empty.
func factLines(message string, facts [][2]string) string {
	lines := []string{safetext.Terminal(message)}
	for _, fact := range facts {
		if fact[1] != "" {
			lines = append(lines, fact[0]+": "+safetext.Terminal(fact[1]))
		}
	}
	return strings.Join(lines, "\n")
}
