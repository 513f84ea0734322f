package contract

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Keeps compares what is offered with the promises listed in a file. With update, it adds new lines and never removes one.
func Keeps(path string, offered []string, update bool) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	var problems []error
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			problems = append(problems, fmt.Errorf("removed or changed; if users gain by that, delete the line and give the upgrade step in CHANGELOG.md: %s", line))
		}
	}
	for _, line := range offered {
		if slices.Contains(promised, line) {
			continue
		}
		if promised = append(promised, line); !update {
			problems = append(problems, fmt.Errorf("a new promise; if it is meant, run this test with -update: %s", line))
		}
	}
	if slices.Sort(promised); update {
		problems = append(problems, os.WriteFile(path, []byte(strings.Join(promised, "\n")+"\n"), 0o644))
	}
	return errors.Join(problems...)
}
