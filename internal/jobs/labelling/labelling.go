// Package labelling lists the findings that await a verdict, and records verdicts.
package labelling

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/jobs/sqlkit"
	"github.com/pagereel/pagereel/internal/report/htmlreport"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/queries"
	"github.com/pagereel/pagereel/replay"
)

// Item is what one label covers: a finding, in every profile that has it.
type Item struct {
	// ID is short, and the same in every run.
	ID string `json:"id"`
	// Findings are the ids of the findings that it covers.
	Findings []string `json:"findingIds"`
	Page     string   `json:"page"`
	Kind     string   `json:"kind"`
	Selector string   `json:"selector"`
	Profiles []string `json:"profiles"`
	Message  string   `json:"message"`
	// Verdict is real, false or unlabelled.
	Verdict string `json:"verdict"`
	// Crop is the path of its picture, once Picture has been called.
	Crop string `json:"crop,omitempty"`

	// Folder, Snapshot and Rect say where the picture comes from.
	Folder   string       `json:"folder"`
	Snapshot int32        `json:"snapshot"`
	Rect     *replay.Rect `json:"rect,omitempty"`
}

// Sheet is the state of labelling of some runs.
type Sheet struct {
	Items []Item
	// Stale holds the false labels whose page was judged and that no finding matches, and Missed the real ones.
	Stale, Missed []labels.Label
	// Skipped names damaged files, and Misspelt the labels that can match nothing.
	Skipped, Misspelt []string

	stores []string
}

const itemsQuery = `
	WITH shown AS (
		SELECT l.*, c.folder, f.json -> 'rect' AS rect,
			coalesce((f.json ->> 'snapshot')::INTEGER, (
				SELECT min(snapshot_id) FROM walk_findings w JOIN snapshots USING (capture_id, visit_id)
				WHERE (w.capture_id, w.finding_id) = (l.capture_id, l.finding_id)
			), 0) AS snapshot
		FROM labelled_findings l JOIN captures c USING (capture_id) LEFT JOIN findings f USING (capture_id, finding_id)
		WHERE l.role = 'unmodified'
	)
	SELECT md5(concat_ws(chr(31), page, reported_as, selector))[:6] AS id, page, reported_as AS kind, selector,
		list_sort(list(DISTINCT profile)) AS profiles, list_sort(list(DISTINCT finding_id)) AS "findingIds", verdict,
		unnest(first({'message': message, 'folder': folder, 'snapshot': snapshot, 'rect': rect} ORDER BY profile, finding_id))
	FROM shown
	GROUP BY page, reported_as, selector, verdict
	ORDER BY kind, page, selector, verdict`

// Read lists the findings on unmodified pages with their verdicts.
func Read(ctx context.Context, options queries.Options) (*Sheet, error) {
	db, err := queries.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	defer func() { _ = db.Close() }()
	sheet := &Sheet{stores: options.Stores}
	if judged, err := db.Query(ctx, "FROM check_status LIMIT 1", nil); err != nil {
		return nil, err
	} else if len(judged.Rows) == 0 {
		return nil, errors.New("the run has no full analysis, so there is nothing to label; make one with `pagereel replay`")
	}
	if sheet.Items, err = sqlkit.Select[Item](ctx, db, itemsQuery, nil); err != nil {
		return nil, err
	}
	sheet.Stale, err = sqlkit.Select[labels.Label](ctx, db, `SELECT *, labelled_by AS "by" FROM label_use WHERE NOT reported AND verdict = 'false'`, nil)
	if err == nil {
		sheet.Missed, err = sqlkit.Select[labels.Label](ctx, db, `SELECT *, 'real' AS verdict FROM known_faults WHERE outcome = 'missed'`, nil)
	}
	if err == nil {
		sheet.Misspelt, err = db.Misspelt(ctx)
	}
	sheet.Skipped = db.Skipped()
	return sheet, err
}

// Unlabelled returns the items that have no verdict.
func (s *Sheet) Unlabelled() []Item {
	return slices.DeleteFunc(append([]Item{}, s.Items...), func(item Item) bool { return item.Verdict != "unlabelled" })
}

// Picture writes the item's crop into its store's cache and sets item.Crop,
// unless the capture has no screenshot.
func (s *Sheet) Picture(item *Item) (err error) {
	for _, store := range s.stores {
		var capture *replay.Capture
		if capture, err = replay.Open(filepath.Join(store, item.Folder)); err != nil {
			continue
		}
		var rect replay.Rect
		if item.Rect != nil {
			rect = *item.Rect
		}
		jpeg, err := htmlreport.Picture(capture.Snapshot(item.Snapshot), rect)
		if jpeg == nil {
			return err
		}
		item.Crop = filepath.Join(store, "cache", "crops", item.ID+".jpg")
		return atomicfile.WritePrivate(item.Crop, jpeg)
	}
	return err
}

// Record gives verdicts to the items with the given ids, in a label file, and
// says how many. It copies By and Note from template. On an error it records none.
func (s *Sheet) Record(file string, ids map[labels.Verdict][]string, template labels.Label) (int, error) {
	var judged []labels.Label
	for _, verdict := range []labels.Verdict{labels.Real, labels.False} {
		for _, id := range strings.FieldsFunc(strings.ToLower(strings.Join(ids[verdict], ",")), func(r rune) bool { return r == ',' || r == ' ' }) {
			i := slices.IndexFunc(s.Items, func(item Item) bool { return item.ID == id || slices.Contains(item.Findings, id) })
			if i < 0 {
				return 0, fmt.Errorf("no finding has the id %q; `pagereel label` lists them", id)
			}
			judged = append(judged, s.Items[i].label(verdict, template))
		}
	}
	if _, err := labels.NewSet(judged); err != nil {
		return 0, err
	}
	return len(judged), labels.Record(file, judged...)
}

func (item Item) label(verdict labels.Verdict, label labels.Label) labels.Label {
	label.Page, label.Kind, label.Selector, label.Verdict = item.Page, item.Kind, item.Selector, verdict
	return label
}
