package sqlkit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/suggest"
	"github.com/pagereel/pagereel/queries"
)

// Named returns the SQL of the query called name, and the given parameters with null for those that are left out.
func Named(name string, given queries.Params) (string, queries.Params, error) {
	var names []string
	for _, named := range queries.AllNamed() {
		if strings.EqualFold(named.Name, name) {
			params, err := bind(named, given)
			return named.SQL, params, err
		}
		names = append(names, named.Name)
	}
	return "", nil, fmt.Errorf("there is no query named %s; %s", name, suggest.Hint(name, names))
}

func bind(n queries.Named, given queries.Params) (queries.Params, error) {
	params := queries.Params{}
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
