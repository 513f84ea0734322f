package queries

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// Named is a query that ships with pagereel.
type Named struct {
	Name string `json:"name"`
	Doc  string `json:"description"`
	SQL  string `json:"sql"`
	// Params describes its parameters, each of which may be given as nil.
	Params map[string]string `json:"params"`
}

var leadingComment = regexp.MustCompile(`^(?:--.*\n)+`)

// AllNamed returns the named queries in order of name.
func AllNamed() []Named {
	paths, _ := fs.Glob(files, "named/*.sql")
	all := make([]Named, len(paths))
	for i, file := range paths {
		text := embedded(file)
		comment := leadingComment.FindString(text)
		all[i] = Named{Name: strings.TrimSuffix(path.Base(file), ".sql"), SQL: strings.TrimSpace(text[len(comment):])}
		all[i].Doc, all[i].Params = parseComment(comment)
	}
	return all
}
