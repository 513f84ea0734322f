// Package checks lists the built-in checks. Each lives in a folder of its own.
package checks

import (
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/suggest"
)

// All returns every built-in check, opt-in ones too, by name.
func All() []*analyze.Check {
	return []*analyze.Check{}
}

// Select returns the named checks, or with no names those that are not opt-in.
// The name "default" stands for those, and "all" for every check.
func Select(names ...string) ([]*analyze.Check, error) {
	if len(names) == 0 {
		names = []string{"default"}
	}
	var known []string
	for _, check := range All() {
		known = append(known, check.Name)
	}
	for _, name := range names {
		if name != "all" && name != "default" && !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown check %q; %s", name, suggest.Hint(name, known))
		}
	}
	return slices.DeleteFunc(All(), func(check *analyze.Check) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			return name == check.Name || name == "all" || name == "default" && !check.OptIn
		})
	}), nil
}
