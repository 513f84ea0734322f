package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/textfile"
	"github.com/pagereel/pagereel/internal/walk"
)

// Load reads a graph.json of pagereel's or of clickgraph's.
func Load(path string) (*Graph, error) {
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("no graph at %s: run `pagereel walk URL` first", path)
	}
	if err != nil {
		return nil, err
	}
	// A baseline is committed, so a merge may have broken it: say on which line.
	if err := textfile.DecodeJSON(path, text, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("%w; it is not a graph that pagereel can read, so restore it or walk again", err)
	}
	g := &Graph{Config: walk.Defaults()}
	// A walk that does not say was made before writes could be held.
	g.Config.AllowWrites = true
	if err = json.Unmarshal(text, g); err == nil {
		err = g.validate()
	}
	if err == nil && g.Imported() {
		err = g.readClickgraphKeys(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a graph that pagereel can read: %w", path, err)
	}
	if g.Load.Errors == nil {
		g.Load.Errors = append([]string{}, slices.DeleteFunc(slices.Clone(g.Load.HTTPErrors), func(line string) bool { return !strings.HasPrefix(line, "5") })...)
	}
	return g, nil
}

func (g *Graph) validate() error {
	if major, _, _ := strings.Cut(g.Version, "."); major != "0" && major != "" {
		return fmt.Errorf("its format, %s, is newer than %s; upgrade pagereel", g.Version, FormatVersion)
	}
	if len(g.Nodes) == 0 {
		return errors.New("it has no states")
	}
	for id, node := range g.Nodes {
		if node == nil {
			return fmt.Errorf("state %s is empty", id)
		}
		node.ID = id
	}
	for i, edge := range g.Edges {
		if edge == nil || g.Nodes[edge.From] == nil {
			return fmt.Errorf("edge %d starts in no state", i)
		}
		edge.Held = edge.Held || edge.Outcome.Held
		edge.Outcome.Held = edge.Held
		edge.Outcome.Reason = walk.ReasonOf(edge.Outcome.Note)
		if edge.To != nil && g.Nodes[*edge.To] == nil {
			edge.Unexplored, edge.To = *edge.To, nil
		}
	}
	return nil
}

// Save replaces the file at path with the graph, atomically.
func (g *Graph) Save(path string) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(g); err != nil {
		return err
	}
	return atomicfile.Write(path, text.Bytes())
}

var labelParts = regexp.MustCompile(`^(\S+) "(.*)"`)

// action returns the skipped action, from its label where the file has no more.
func (s *Skip) action() Action {
	if s.Action != nil {
		return *s.Action
	}
	action := Action{Selector: Selector{Label: s.Label}}
	if parts := labelParts.FindStringSubmatch(s.Label); parts != nil {
		action.Role, action.Name = parts[1], parts[2]
	}
	return action
}
