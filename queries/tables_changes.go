package queries

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

type changeRow struct {
	Kind       string   `col:"kind" doc:"What a visitor would notice, such as layout, text or vanished."`
	Severity   string   `col:"severity" doc:"high, medium or low."`
	Message    string   `col:"message" doc:"What changed, in a sentence."`
	Selector   string   `col:"selector" doc:"The element that changed."`
	Component  string   `col:"component" doc:"The nearest element with a stable id or test id; null for none."`
	Property   string   `col:"property" doc:"The cause's CSS property, or its attribute in brackets; null where the cause is not known."`
	Before     string   `col:"value_before" doc:"Its value in BEFORE."`
	After      string   `col:"value_after" doc:"Its value in AFTER."`
	Rule       string   `col:"rule" doc:"Its file and line; null where they are not known."`
	Affected   int32    `col:"affected" doc:"Other things that moved or changed with it."`
	Rank       int32    `col:"rank" doc:"Its place in the comparison's list, from 1 for the most harmful."`
	URL        string   `col:"url" doc:"The page that shows it worst."`
	Profile    string   `col:"profile" doc:"The profile of that view."`
	State      string   `col:"state" doc:"rest, or what led to that view, such as hover."`
	Page       string   `col:"page" doc:"That page's key."`
	Views      int32    `col:"views" doc:"Page views that show it."`
	Elements   []string `col:"elements" doc:"A selector for each element that the cause changed directly."`
	ID         string   `col:"change_id" doc:"Stable across comparisons; accept --change takes it."`
	Capture    string   `col:"capture_id" doc:"AFTER's capture of that view."`
	Run        string   `col:"run_id" doc:"The run of AFTER."`
	BeforeRun  string   `col:"before_run_id" doc:"The run of BEFORE; null for captures that belong to none."`
	Comparison string   `col:"comparison_id" doc:"The comparison. It stands for the captures of both sides."`
	ComparedAt string   `col:"compared_at" doc:"When they were last compared, in UTC."`
	JSON       string   `col:"json" doc:"The whole change, with all its places."`
}

func changesTable() *table {
	t := newTable[changeRow]("_changes", "")
	t.units = func(r *run) (units []cache.Unit, err error) {
		paths, err := r.ComparisonFiles()
		for _, path := range paths {
			info, statErr := os.Stat(path)
			if err = errors.Join(err, statErr); statErr != nil {
				continue
			}
			// Comparing the same sides again replaces the file.
			units = append(units, cache.Unit{Key: fmt.Sprint(r.ID, "/", info.Name(), info.Size(), info.ModTime().UnixNano()), Read: func() (cache.Rows, error) {
				rows, err := readChanges(r, path)
				return rowsOf(rows), err
			}})
		}
		return units, err
	}
	return t
}

func readChanges(r *run, path string) ([]changeRow, error) {
	stored, err := store.ReadComparison(path)
	if err != nil {
		return nil, err
	}
	rows := make([]changeRow, len(stored.Changes))
	for i, c := range stored.Changes {
		text, err := json.Marshal(c)
		if err != nil {
			return nil, err
		}
		cause, capture := compare.Cause{}, ""
		if c.Cause != nil {
			cause = *c.Cause
		}
		if len(c.Places) > 0 {
			capture = c.Places[0].After.Capture
		}
		rows[i] = changeRow{
			Kind: string(c.Kind), Severity: string(c.Severity), Message: c.Message, Selector: c.Selector, Component: c.Component,
			Property: cause.Property, Before: cause.Before, After: cause.After, Rule: cause.Rule, Affected: int32(c.Affected), Rank: int32(i + 1),
			URL: c.URL, Profile: c.Profile, State: c.State, Page: labels.PageKey("", c.URL), Views: int32(len(c.Places)), Elements: c.Elements,
			ID: c.ID, Capture: capture, Run: r.ID, BeforeRun: stored.Before, Comparison: stored.ID, ComparedAt: timestamp(stored.CreatedAt), JSON: string(text),
		}
	}
	return rows, nil
}
