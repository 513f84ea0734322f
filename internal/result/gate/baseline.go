// Package gate decides which findings and changes fail a build: those that are neither in
// the accepted baseline nor waived.
package gate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/textfile"
	"github.com/pagereel/pagereel/internal/result"
)

// DefaultBaseline is the file that accept writes unless told otherwise.
const DefaultBaseline = "pagereel-baseline.json"

const baselineVersion = 1

// Baseline is the findings that a team has accepted as old debt, and the changes that it meant to make.
type Baseline struct {
	Version  int              `json:"pagereelBaseline"`
	Findings []Debt           `json:"findings"`
	Crawls   []Crawl          `json:"crawls,omitempty"`
	Changes  []AcceptedChange `json:"changes,omitempty"`
}

// Debt is an accepted finding. It holds no time or measurement, so the file
// changes only when the findings do.
type Debt struct {
	Page     string           `json:"page"`
	Profile  string           `json:"profile"`
	Kind     string           `json:"kind"`
	Selector string           `json:"selector"`
	Target   string           `json:"target,omitempty"`
	Severity analyze.Severity `json:"severity"`
	Elements int              `json:"elements"`
	ID       string           `json:"id,omitempty"`
}

func debtOf(f result.Entry) Debt {
	return Debt{f.View.Page, f.Profile, f.Kind, f.Element(), f.Description(), f.Severity, f.Count, f.ID}
}

// ReadBaseline reads a baseline file.
func ReadBaseline(path string) (*Baseline, error) {
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; to create the baseline, scan without it and run: pagereel accept --baseline %s (with --changes after a comparison)", err, path)
	}
	if err != nil {
		return nil, err
	}
	// The version is read first, since a newer file may hold keys that are unknown here.
	var header struct {
		Version int `json:"pagereelBaseline"`
	}
	if json.Valid(text) && (json.Unmarshal(text, &header) != nil || header.Version < 1) {
		return nil, fmt.Errorf(`%s: not a baseline of findings (no "pagereelBaseline" version); pagereel accept writes one`, path)
	}
	if header.Version > baselineVersion {
		return nil, fmt.Errorf("%s: baseline version %d is newer than this pagereel reads (%d); upgrade pagereel", path, header.Version, baselineVersion)
	}
	baseline := &Baseline{}
	if err := textfile.DecodeJSON(path, text, baseline); err != nil {
		return nil, err
	}
	for i, entry := range baseline.Findings {
		if entry.Page == "" || entry.Profile == "" || entry.Kind == "" {
			return nil, fmt.Errorf("%s: finding %d needs a page, a profile and a kind", path, i+1)
		}
		baseline.Findings[i].Severity = analyze.Severity(asTyped(string(entry.Severity)))
	}
	for i := range baseline.Changes {
		if err := baseline.Changes[i].tidy(); err != nil {
			return nil, fmt.Errorf("%s: change %d %w", path, i+1, err)
		}
	}
	return baseline, nil
}

// asTyped reads a word whatever its letter case and the space around it.
func asTyped(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

// readOrStart reads the baseline that is about to be written, which need not exist.
func readOrStart(path string) (*Baseline, error) {
	baseline, err := ReadBaseline(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &Baseline{Version: baselineVersion}, nil
	}
	return baseline, err
}

func (b *Baseline) write(path string) error {
	if b.Findings == nil {
		b.Findings = []Debt{}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(b); err != nil {
		return err
	}
	return atomicfile.Write(path, out.Bytes())
}

// Accepted says what Accept did.
type Accepted struct {
	Added   int `json:"added"`
	Removed int `json:"removed"`
	// Kept counts old entries on pages, or of checks, that the run did not judge.
	Kept  int `json:"kept"`
	Total int `json:"total"`
}

// Accept makes the run's findings the baseline at path. Waived findings stay
// out, so that their waivers can expire. Old entries that the run could not
// judge are kept, unless replace is set.
func Accept(path string, run *result.Run, replace bool) (Accepted, error) {
	if !slices.ContainsFunc(run.Views, func(v *result.View) bool { return v.NotMeasured == "" }) {
		return Accepted{}, fmt.Errorf("run %s measured no page, so %s is left as it is", run.Name, path)
	}
	old, err := readOrStart(path)
	if err != nil {
		return Accepted{}, err
	}

	if !replace {
		old.reportLostPages(run, path)
	}
	pairs := pair(old.Findings, run)
	next := Baseline{Version: baselineVersion, Crawls: old.crawlsAfter(run, replace), Changes: old.Changes}
	done := Accepted{Removed: len(pairs.fixed) + len(pairs.unjudged)}
	for i, f := range run.Findings {
		_, known := pairs.matched[i]
		switch {
		case f.Status == result.Waived && known:
			done.Removed++
		case f.Status != result.Waived:
			next.Findings = append(next.Findings, debtOf(f))
			if !known {
				done.Added++
			}
		}
	}
	if !replace {
		next.Findings = append(next.Findings, pairs.unjudged...)
		done.Kept, done.Removed = len(pairs.unjudged), done.Removed-len(pairs.unjudged)
	}
	done.Total = len(next.Findings)
	slices.SortStableFunc(next.Findings, func(a, b Debt) int {
		return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Selector, b.Selector), cmp.Compare(a.Profile, b.Profile))
	})
	return done, next.write(path)
}
