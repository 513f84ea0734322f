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

	"github.com/pagereel/pagereel/internal/base/console"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/result"
)

type object = map[string]any

// SARIF writes the run as a SARIF 2.1.0 log. The findings that fail the gate
// are its errors; known and waived ones are left out, since GitHub ignores a
// result's suppressions and would open an alert for each.
func SARIF(out io.Writer, run *result.Run) error {
	var kinds []string
	rules, results := []object{}, []object{}
	accepted, summaries := 0, result.Summaries()
	for _, f := range run.Findings {
		if f.Accepted() {
			accepted++
			continue
		}
		if !slices.Contains(kinds, f.Kind) {
			kinds = append(kinds, f.Kind)
			summary := object{"text": cmp.Or(summaries[f.Kind], f.Kind)}
			rules = append(rules, object{"id": f.Kind, "shortDescription": summary, "fullDescription": summary, "help": summary})
		}
		listed := sarifResult(run, f)
		listed["ruleIndex"] = slices.Index(kinds, f.Kind)
		results = append(results, listed)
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

func sarifResult(run *result.Run, f result.Entry) object {
	location := object{"physicalLocation": object{"artifactLocation": object{"uri": artifact(f)}, "region": object{"startLine": 1}}}
	if f.Element() != "" {
		location["logicalLocations"] = []object{{"fullyQualifiedName": f.Element(), "kind": "element"}}
	}
	listed := object{
		"ruleId":    f.Kind,
		"level":     "warning",
		"message":   sarifMessage(describe(f)),
		"locations": []object{location},
		// GitHub tells alerts apart by this key alone, and else by a line that all of a page's findings share.
		"partialFingerprints": object{"primaryLocationLineHash": f.ID},
		"properties":          object{"id": f.ID, "severity": f.Severity, "url": f.URL, "profile": f.Profile},
	}
	if run.Fails(f) {
		listed["level"] = "error"
	}
	if f.Status == result.New {
		listed["baselineState"] = "new"
	}
	return listed
}

// sarifEscaper keeps page text from reading as an embedded link, which is all
// the markup that SARIF's plain text has in a message with no arguments.
var sarifEscaper = strings.NewReplacer("](", `\](`)

func sarifMessage(text string) object { return object{"text": sarifEscaper.Replace(text)} }

// artifact is a relative reference, since code scanning refuses an http location.
func artifact(f result.Entry) string {
	path := filepath.ToSlash(f.View.File())
	if path == "" {
		path, _, _ = strings.Cut(f.Page, "#")
		path, _, _ = strings.Cut(path, "?")
		if strings.HasSuffix(path, "/") {
			path += "index.html"
		}
	}
	return (&url.URL{Path: strings.TrimLeft(path, "/")}).String()
}

// describe says all that is known of a finding, in plain text.
func describe(f result.Entry) string {
	lines := []string{safetext.Terminal(f.Message)}
	for _, fact := range [][2]string{
		{"Element", f.Element()}, {"Page", fmt.Sprintf("%s (%s)", f.Page, f.Profile)}, {"Measured", strings.Join(f.Measurements(), ", ")},
		{"Threshold", f.Limit()}, {"Likely rule", f.LikelyRule()}, {"Fix", f.Fix()}, {"Advice", f.Advice()}, {"Gate", f.Note}, {"Reproduce", f.Command},
	} {
		if fact[1] != "" {
			lines = append(lines, fact[0]+": "+safetext.Terminal(fact[1]))
		}
	}
	return strings.Join(lines, "\n")
}
