// Package sqlkit holds what pagereel's own commands add to package queries:
// typed rows, named queries by name, and the listings of `pagereel query`.
package sqlkit

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/pagereel/pagereel/queries"
)

// Select runs SQL and decodes each row into a T, by the JSON names of its fields.
func Select[T any](ctx context.Context, db *queries.DB, query string, params queries.Params) ([]T, error) {
	var text bytes.Buffer
	if err := db.Print(ctx, &text, "json", query, params); err != nil {
		return nil, err
	}
	var rows []T
	err := json.Unmarshal(text.Bytes(), &rows)
	return rows, err
}
