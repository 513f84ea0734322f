package queries

import (
	"context"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/base/suggest"
	"github.com/pagereel/pagereel/internal/extrachecks/expect"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/internal/recording/profile"
	"github.com/pagereel/pagereel/labels"
)

// Misspelt names each label and gate that the queries so far have read, and whose kind, profile or page can match nothing.
func (db *DB) Misspelt(ctx context.Context) (warnings []string, err error) {
	usesLabels, usesGates := db.defined["labels"] && len(db.options.Labels.All()) > 0, db.defined["gates"] && db.options.Gates != nil
	if !usesLabels && !usesGates {
		return nil, nil
	}
	kinds, err := db.column(ctx, "SELECT DISTINCT unnest(checks) FROM analyses UNION SELECT kind FROM check_status")
	if err != nil {
		return nil, err
	}
	kinds = append(kinds, expect.Kind, widths.CutOff.Name)
	for _, check := range checks.All() {
		kinds = append(kinds, check.Name)
	}
	kinds = slices.Compact(slices.Sorted(slices.Values(kinds)))
	if usesGates {
		warnings = misspeltGates(db.options.Gates, slices.Concat(kinds, []string{"walk"}))
	}
	if !usesLabels {
		return warnings, nil
	}
	pages, err := db.column(ctx, "SELECT DISTINCT page FROM _pages_seen ORDER BY page")
	kinds = append(kinds, "no-effect", "error")
	for _, label := range db.options.Labels.All() {
		if problem := misspeltLabel(label, kinds, pages); problem != "" {
			warnings = append(warnings, label.Origin+": "+problem)
		}
	}
	return warnings, err
}

func misspeltGates(gates []Gate, kinds []string) (warnings []string) {
	for _, gate := range gates {
		for _, kind := range slices.Concat(gate.Kinds, gate.Except) {
			if !slices.Contains(kinds, kind) {
				warnings = append(warnings, fmt.Sprintf("the gate %s names the kind %q, which no check has; %s", gate.Name, kind, suggest.Hint(kind, kinds)))
			}
		}
	}
	return warnings
}

// misspeltLabel lets pass a real fault under a kind of the labeller's own, and a page that is like none of those recorded.
func misspeltLabel(label labels.Label, kinds, pages []string) string {
	if !slices.Contains(kinds, label.Kind) && (label.Verdict == labels.False || suggest.Slip(label.Kind, kinds) != "") {
		return fmt.Sprintf("no check has the kind %q; %s", label.Kind, suggest.Hint(label.Kind, kinds))
	}
	if _, err := profile.Parse(label.Profile); err != nil && label.Profile != "" {
		return err.Error()
	}
	if closest := suggest.Slip(label.Page, pages); closest != "" {
		return fmt.Sprintf("the page %q is in none of these runs; did you mean %q?", label.Page, closest)
	}
	return ""
}

func (db *DB) column(ctx context.Context, query string) (values []string, _ error) {
	result, err := db.Query(ctx, query, nil)
	if err != nil {
		return nil, err
	}
	for _, row := range result.Rows {
		values = append(values, fmt.Sprint(row[0]))
	}
	return values, nil
}
