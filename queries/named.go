package queries

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/suggest"
)

// Named is a query that ships with pagereel.
type Named struct {
	Name string `json:"name"`
	Doc  string `json:"description"`
	SQL  string `json:"sql"`
	// Params describes its parameters, all of which may be left out.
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

// FindNamed returns the named query called name.
func FindNamed(name string) (Named, error) {
	var names []string
	for _, named := range AllNamed() {
		if strings.EqualFold(named.Name, name) {
			return named, nil
		}
		names = append(names, named.Name)
	}
	return Named{}, fmt.Errorf("there is no query named %s; %s", name, suggest.Hint(name, names))
}

// Bind returns the given parameters, with null for those that are left out.
func (n Named) Bind(given Params) (Params, error) {
	params := Params{}
	for name := range n.Params {
		params[name] = given[name]
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if len(n.Params) == 0 {
			return nil, fmt.Errorf("the query %s has no parameters", n.Name)
		}
		if _, known := params[name]; !known {
			return nil, fmt.Errorf("the query %s has no parameter %s; %s", n.Name, name, suggest.Hint(name, slices.Collect(maps.Keys(n.Params))))
		}
	}
	return params, nil
}
