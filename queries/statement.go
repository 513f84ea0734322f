package queries

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/pagereel/pagereel/internal/base/suggest"
)

// parsed is what DuckDB's parser makes of some SQL.
type parsed struct {
	// Error is set unless every statement is a SELECT.
	Error      bool
	ErrorType  string `json:"error_type"`
	Message    string `json:"error_message"`
	Position   int    `json:"position,string"`
	Statements []json.RawMessage
}

func (db *DB) parse(ctx context.Context, query string) (parsed, error) {
	var p parsed
	var text string
	if err := db.conn.QueryRowContext(ctx, "SELECT json_serialize_sql(?::VARCHAR)::VARCHAR", query).Scan(&text); err != nil {
		return p, err
	}
	err := json.Unmarshal([]byte(text), &p)
	if err == nil && p.ErrorType == "parser" {
		before := []rune(query)
		before = before[:min(p.Position, len(before))]
		err = fmt.Errorf("line %d of the SQL: %s", 1+strings.Count(string(before), "\n"), p.Message)
	}
	return p, err
}

var (
	word         = regexp.MustCompile(`\w+`)
	namedInTree  = regexp.MustCompile(`"(?:table_name|function_name)":"(?:\\")?(\w+)`)
	namedInText  = regexp.MustCompile(`"function_name":"(query|query_table|histogram|pragma_table_info)"`)
	readsCatalog = regexp.MustCompile(`(?i)\b(show|information_schema|pg_catalog|sqlite_master|duckdb_(views|columns|tables))\b`)
)

// touched returns the relations that a query names. Only a SELECT has a parse
// tree; for other statements, any word may be a relation.
func touched(query string, p parsed) []string {
	var words []string
	for _, statement := range p.Statements {
		for _, match := range namedInTree.FindAllSubmatch(statement, -1) {
			words = append(words, string(match[1]))
		}
		p.Error = p.Error || namedInText.Match(statement)
	}
	if p.Error {
		words = word.FindAllString(query, -1)
	}
	var names []string
	for _, name := range words {
		if name = strings.ToLower(name); catalog().byName[name] != nil {
			names = append(names, name)
		}
	}
	return names
}

// prepare loads what a query reads, and nothing else.
func (db *DB) prepare(ctx context.Context, query string) (parsed, error) {
	p, err := db.parse(ctx, query)
	if err != nil {
		return p, err
	}
	if !p.Error && len(p.Statements) == 0 {
		return p, errors.New("there is no SQL to run")
	}
	if err := db.load(ctx, touched(query, p)); err != nil {
		return p, err
	}
	if readsCatalog.MatchString(query) {
		err = db.describeInCatalog(ctx)
	}
	return p, err
}

var (
	missingTable = regexp.MustCompile(`^Catalog Error: Table with name (\w+) does not exist`)
	damage       = regexp.MustCompile(`Corrupt database file|Could not read (enough|all) bytes from file ".*\.duckdb"`)
)

// explain adds what DuckDB cannot know: it has seen only the views that were loaded.
func explain(err error) error {
	if cause, ok := errors.AsType[*duckdb.Error](err); ok {
		if match := missingTable.FindStringSubmatch(cause.Msg); match != nil {
			return fmt.Errorf("there is no view named %s; %s", match[1], suggest.Hint(match[1], viewNames()))
		}
	}
	return err
}

func isDamage(err error) bool { return err != nil && damage.MatchString(err.Error()) }
