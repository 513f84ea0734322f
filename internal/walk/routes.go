package walk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/textfile"
)

// ReadRoutes reads a list of routes, one a line, in the form that a graph gives them.
func ReadRoutes(path string) ([]string, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("--expect-routes: %w", err)
	}
	routes := []string{}
	for i, line := range strings.Split(string(text), "\n") {
		line, _, _ = strings.Cut(strings.ReplaceAll(line, "\t", " "), " #")
		line = strings.Trim(line, " \u00a0\",;")
		if strings.HasPrefix(line, "#/") || strings.HasPrefix(line, "#!/") {
			line = "/" + line
		}
		if line == "" || line[0] == '#' {
			continue
		}
		if line[0] != '/' && !strings.HasPrefix(line, "http://") && !strings.HasPrefix(line, "https://") {
			return nil, fmt.Errorf("%s:%d: %q is not a route: start it with /, or with # for a comment", path, i+1, line)
		}
		if route := Route(line); !slices.Contains(routes, route) {
			routes = append(routes, route)
		}
	}
	if len(routes) == 0 {
		return nil, fmt.Errorf("%s lists no routes", path)
	}
	return routes, nil
}
