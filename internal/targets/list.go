package targets

import (
	"fmt"
	"os"
	"strings"

	"github.com/pagereel/pagereel/internal/textfile"
)

// ReadLists returns the targets in files that hold one a line. A spreadsheet's
// export of one column reads the same: quotes, empty cells and a "url" heading are dropped.
func ReadLists(paths []string) (names []string, err error) {
	for _, path := range paths {
		lines, err := textfile.Lines(path)
		if err != nil {
			return nil, err
		}
		before := len(names)
		for _, line := range lines {
			name, _, _ := strings.Cut(line.Text, " # ")
			name = strings.Trim(name, "\",; \t")
			if name == "" || len(names) == before && strings.EqualFold(strings.TrimRight(name, "sS"), "url") {
				continue
			}
			if _, statErr := os.Stat(name); statErr != nil && !strings.HasPrefix(name, "file:") {
				if _, err := URL(name); err != nil {
					return nil, fmt.Errorf("%s:%d: %w; give one target a line, and start a comment with #", path, line.Number, err)
				}
			}
			names = append(names, name)
		}
		if len(names) == before {
			return nil, fmt.Errorf("%s lists no target", path)
		}
	}
	return names, nil
}
