package sqlchecks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/queries"
	"github.com/pagereel/pagereel/replay"
)

// maxRows bounds the answer of one query, since a mistaken join has no end.
const maxRows = 200_000

// answers are one capture's rows, by kind.
type answers map[string][]row

type row struct {
	node     int32
	message  string
	severity analyze.Severity
	measured map[string]any
}

// ask runs the files on the captures in dirs, where they can only read the views.
func ask(ctx context.Context, files []file, dirs []string) (map[string]answers, error) {
	byDir, byID := map[string]answers{}, map[string]answers{}
	var readable []string
	for _, dir := range dirs {
		// One that cannot be read is reported by whoever judges it. A copy of a capture shares its answers.
		if reader, err := format.Open(dir); err == nil {
			if id := reader.Manifest.ID; byID[id] == nil {
				byID[id], readable = answers{}, append(readable, dir)
			}
			byDir[dir] = byID[reader.Manifest.ID]
		}
	}
	statements := make([]string, len(files))
	for i, f := range files {
		statements[i] = f.sql
	}
	results, err := queries.ReadOnlyEach(ctx, queries.Options{Captures: readable}, statements, maxRows)
	if failed, is := errors.AsType[*queries.StatementError](err); is {
		return nil, files[failed.Index].explain(failed.Err)
	} else if err != nil {
		return nil, err
	}
	for i, result := range results {
		if err := files[i].share(result, byID); err != nil {
			return nil, fmt.Errorf("%s: %w", files[i].path, err)
		}
	}
	return byDir, nil
}

// share gives each row of an answer to its capture.
func (f file) share(result *queries.Result, byID map[string]answers) error {
	for _, needed := range []string{"capture_id", "node_id", "message"} {
		if !slices.ContainsFunc(result.Columns, func(column string) bool { return strings.EqualFold(column, needed) }) {
			return fmt.Errorf("the query has no column %s; it needs capture_id, node_id (null for the page) and message, and may have severity", needed)
		}
	}
	if result.Truncated {
		return fmt.Errorf("the query gives more than %d rows; narrow it", maxRows)
	}
	if len(result.Skipped) > 0 {
		return fmt.Errorf("it could not read all of its captures: %s", result.Skipped[0])
	}
	for _, cells := range result.Rows {
		named := map[string]any{}
		for i, column := range result.Columns {
			named[strings.ToLower(column)] = cells[i]
		}
		said := byID[fmt.Sprint(named["capture_id"])]
		if said == nil {
			return fmt.Errorf("a row has the capture_id %v, which is none of the captures", named["capture_id"])
		}
		r, err := rowOf(named)
		if err != nil {
			return err
		}
		said[f.kind] = append(said[f.kind], r)
	}
	// A query's rows come in any order, and findings must not.
	for _, said := range byID {
		slices.SortFunc(said[f.kind], func(a, b row) int { return cmp.Or(cmp.Compare(a.node, b.node), cmp.Compare(a.message, b.message)) })
	}
	return nil
}

// rowOf takes the columns that a check must have. The others become the finding's measurements.
func rowOf(named map[string]any) (row, error) {
	r := row{node: replay.None, severity: analyze.Medium, measured: named}
	if id, isID := named["node_id"].(int64); isID {
		r.node = int32(id)
	} else if named["node_id"] != nil {
		return r, fmt.Errorf("node_id is an element's number, or null for the page, and not %v", named["node_id"])
	}
	if r.message, _ = named["message"].(string); r.message == "" {
		return r, errors.New("a row has no text as its message; concat() passes over a null where || does not")
	}
	if given := named["severity"]; given != nil {
		if r.severity = analyze.Severity(strings.ToLower(fmt.Sprint(given))); r.severity.Rank() == 0 {
			return r, fmt.Errorf("severity is high, medium or low, and not %q", given)
		}
	}
	for _, own := range []string{"capture_id", "node_id", "message", "severity"} {
		delete(named, own)
	}
	return r, nil
}

var (
	// Our own errors start with their line, and DuckDB's end with it and a quotation.
	lineFirst   = regexp.MustCompile(`(?s)^line (\d+) of the SQL: (.*)`)
	lineLast    = regexp.MustCompile(`(?s)^(.*?)\s*\nLINE (\d+):`)
	missingView = regexp.MustCompile(`^there is no view named (\w+)`)
)

// explain puts the file, and the line where it is known, before an error.
func (f file) explain(err error) error {
	text := err.Error()
	if match := lineFirst.FindStringSubmatch(text); match != nil {
		return fmt.Errorf("%s:%s: %s", f.path, match[1], match[2])
	}
	if match := lineLast.FindStringSubmatch(text); match != nil {
		return fmt.Errorf("%s:%s: %s", f.path, match[2], match[1])
	}
	if match := missingView.FindStringSubmatch(text); match != nil {
		if at := regexp.MustCompile(`(?i)\b(from|join)\s+` + match[1] + `\b`).FindStringIndex(f.sql); at != nil {
			return fmt.Errorf("%s:%d: %w", f.path, 1+strings.Count(f.sql[:at[1]], "\n"), err)
		}
	}
	return fmt.Errorf("%s: %w", f.path, err)
}
