package queries

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed views/*.sql metrics/*.sql named/*.sql gates.toml
var files embed.FS

// relation is something that a query can name: a table that Go fills, or a view
// or macro from a .sql file. Names that start with an underscore are private.
type relation struct {
	name string
	doc  string
	// columnDocs lacks the columns that are described where they come from.
	columnDocs map[string]string
	needs      []string
	table      *table
	statement  string
	macro      bool
	metric     bool
}

func (r *relation) isPublicView() bool { return !r.macro && !strings.HasPrefix(r.name, "_") }

type catalogOf struct {
	ordered []*relation
	byName  map[string]*relation
}

// In a .sql file, the comment above a statement describes it. A line of the
// form "--   name: text" describes a column or a parameter.
var (
	definition = regexp.MustCompile(`(?m)((?:^--.*\n)+)(CREATE (VIEW|MACRO) (\w+)(?s:.*?));$`)
	itemDoc    = regexp.MustCompile(`^   \$?(\w+): (.*)`)
	reference  = regexp.MustCompile(`(?i)\b(?:from|join)\s+(\w+)|\b(\w+)\(|\b(\w+_versions)\)`)
)

var catalog = sync.OnceValue(func() catalogOf {
	c := catalogOf{byName: map[string]*relation{}}
	for _, folder := range []string{"views", "metrics"} {
		paths, _ := fs.Glob(files, folder+"/*.sql")
		for _, path := range paths {
			for _, match := range definition.FindAllStringSubmatch(embedded(path), -1) {
				r := &relation{name: match[4], statement: match[2], macro: match[3] == "MACRO", metric: folder == "metrics"}
				r.doc, r.columnDocs = parseComment(match[1])
				c.ordered = append(c.ordered, r)
			}
		}
	}
	for _, t := range allTables() {
		r := &relation{name: t.name, doc: t.doc, table: t, columnDocs: map[string]string{}}
		for _, column := range t.columns {
			r.columnDocs[column.Name] = column.Doc
		}
		c.ordered = append(c.ordered, r)
	}
	for _, r := range c.ordered {
		c.byName[r.name] = r
	}
	for _, r := range c.ordered {
		for _, match := range reference.FindAllStringSubmatch(r.statement, -1) {
			if name := match[1] + match[2] + match[3]; c.byName[name] != nil && name != r.name && !slices.Contains(r.needs, name) {
				r.needs = append(r.needs, name)
			}
		}
	}
	return c
})

func embedded(path string) string {
	text, _ := files.ReadFile(path)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func parseComment(comment string) (doc string, items map[string]string) {
	var lines []string
	items = map[string]string{}
	for line := range strings.Lines(comment) {
		line = strings.TrimPrefix(strings.TrimRight(line, "\n"), "--")
		if match := itemDoc.FindStringSubmatch(line); match != nil {
			items[match[1]] = match[2]
		} else if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " "), items
}

// columnDoc describes a column: as the relation does, or else as the first one that it reads.
// What a macro reads comes last, since the rows are those of its argument.
func (r *relation) columnDoc(column string) string {
	if doc := r.columnDocs[column]; doc != "" {
		return doc
	}
	for _, macros := range []bool{false, true} {
		for _, name := range r.needs {
			if need := catalog().byName[name]; need.macro == macros {
				if doc := need.columnDoc(column); doc != "" {
					return doc
				}
			}
		}
	}
	return ""
}

func publicViews() []*relation {
	return slices.DeleteFunc(slices.Clone(catalog().ordered), func(r *relation) bool { return !r.isPublicView() })
}

func viewNames() (names []string) {
	for _, r := range publicViews() {
		names = append(names, r.name)
	}
	return names
}
