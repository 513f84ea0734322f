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
	j.Extra = []*analyze.Check{file.Check()}
	j.Checks = slices.DeleteFunc(slices.Clone(j.Checks), func(name string) bool { return name == expect.Kind })
	if named && len(j.Checks) == 0 {
		// Naming no built-in check would otherwise mean all of them.
		j.Custom = []*analyze.Check{}
	}
	return j, nil
}
