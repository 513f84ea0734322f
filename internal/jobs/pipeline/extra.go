package pipeline

import (
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/extrachecks/expect"
)

// Expecting returns a judging that also holds pages to the expectations file at path, if path is not empty.
func (j Judging) Expecting(path string) (Judging, error) {
	named := slices.Contains(j.Checks, expect.Kind)
	if path == "" && named {
		return j, fmt.Errorf("%s needs --expectations FILE, which `pagereel learn` writes", expect.Kind)
	}
	if path == "" {
		return j, nil
	}
	file, err := expect.Load(path)
	if err != nil {
		return j, err
	}
	return j.With(file.Check()), nil
}

// With returns a judging that also runs some checks from the user's files, whether or not it names them.
func (j Judging) With(extra ...*analyze.Check) Judging {
	j.Extra = slices.Concat(j.Extra, extra)
	isExtra := func(name string) bool {
		return slices.ContainsFunc(extra, func(check *analyze.Check) bool { return check.Name == name })
	}
	named := slices.ContainsFunc(j.Checks, isExtra)
	j.Checks, j.Usual.Checks = slices.DeleteFunc(slices.Clone(j.Checks), isExtra), slices.DeleteFunc(slices.Clone(j.Usual.Checks), isExtra)
	if named && len(j.Checks) == 0 {
		// Naming no built-in check would otherwise mean all of them.
		j.Custom = []*analyze.Check{}
	}
	return j
}
