// Package sqlchecks makes a check of each .sql file in a folder.
package sqlchecks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/base/textfile"
	"github.com/pagereel/pagereel/replay"
)

// Set is the checks of one folder. It is safe for concurrent use.
type Set struct {
	files []file

	mu sync.Mutex
	// answers holds what the files said of each capture that they were run on, by its folder.
	answers map[string]answers
}

type file struct{ kind, path, sql string }

var kindName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// Load reads a folder and tries each query on no capture, so that a mistake in one costs no recording.
func Load(ctx context.Context, dir string) (*Set, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("--sql-checks takes a folder of .sql files: %w", err)
	}
	s := &Set{answers: map[string]answers{}}
	for _, entry := range entries {
		kind, isSQL := strings.CutSuffix(strings.ToLower(entry.Name()), ".sql")
		if !isSQL || strings.HasPrefix(kind, ".") {
			continue
		}
		f := file{kind: kind, path: filepath.Join(dir, entry.Name())}
		if !kindName.MatchString(kind) || kind == "all" {
			return nil, fmt.Errorf("%s: the file's name is the kind of its findings, so use only letters, digits, - and _, and not \"all\"", f.path)
		}
		if slices.ContainsFunc(checks.All(), func(c *analyze.Check) bool { return c.Name == kind }) {
			return nil, fmt.Errorf("%s: a built-in check is named %s; rename the file", f.path, kind)
		}
		text, err := textfile.Read(f.path)
		if err != nil {
			return nil, err
		}
		f.sql = string(text)
		s.files = append(s.files, f)
	}
	if len(s.files) == 0 {
		return nil, fmt.Errorf("--sql-checks %s: the folder holds no .sql file", dir)
	}
	_, err = ask(ctx, s.files, nil)
	return s, err
}

// Keep drops the checks that are not named.
func (s *Set) Keep(kinds []string) {
	s.files = slices.DeleteFunc(s.files, func(f file) bool { return !slices.Contains(kinds, f.kind) })
}

// Prepare runs the queries on all of some captures at once, which is far quicker than on each as it is judged.
func (s *Set) Prepare(ctx context.Context, dirs []string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	dirs = slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return s.answers[dir] != nil })
	if len(dirs) == 0 || len(s.files) == 0 {
		return nil
	}
	byDir, err := ask(ctx, s.files, dirs)
	for dir, said := range byDir {
		s.answers[dir] = said
	}
	return err
}

// Checks returns one for each file.
func (s *Set) Checks() (all []*analyze.Check) {
	for _, f := range s.files {
		all = append(all, &analyze.Check{
			Name: f.kind, Needs: []replay.Evidence{replay.Nodes}, Run: func(p *analyze.Pass) { s.report(p, f.kind) },
		})
	}
	return all
}

func (s *Set) report(p *analyze.Pass, kind string) {
	// The runner makes a panic the check's failure, which is never clean.
	if err := s.Prepare(context.Background(), []string{p.Capture.Name()}); err != nil {
		panic(err)
	}
	s.mu.Lock()
	rows := s.answers[p.Capture.Name()][kind]
	s.mu.Unlock()
	p.Judged(replay.Node{})
	rest := analyze.AtRest(p.Capture)
	for _, r := range rows {
		// A row on no element has nothing else to tell it from the next.
		fault := analyze.Fault{Snapshot: rest, Message: r.message, Severity: r.severity, Measured: r.measured, Key: r.message, PerPage: true}
		if n := locate(rest, r.node); n.Exists() {
			fault.Node, fault.Snapshot, fault.Key, fault.PerPage = n, n.Snapshot(), "", false
		}
		if fault.Snapshot.PageView() == p.Visit {
			p.Report(fault)
		}
	}
}

// locate finds a node's element at rest, or else where the capture first has it.
func locate(rest *replay.Snapshot, id int32) replay.Node {
	n := rest.Node(id)
	for _, visit := range rest.PageView().Capture().Visits() {
		for i := 0; id != replay.None && !n.Exists() && i < len(visit.Snapshots); i++ {
			n = visit.Snapshots[i].Node(id)
		}
	}
	return n.Closest(replay.Node.IsElement)
}
