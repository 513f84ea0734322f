// Package demo is a guided tour: it runs real commands on the built-in app and shows each one.
package demo

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/recording/serve"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
)

// Pages returns the pages of the demo app, entry page first.
func Pages() []string { return []string{"index.html", "tea.html", "basket.html", "orders.html"} }

// Tour is the demo.
type Tour struct {
	Store  string
	Out    io.Writer
	Colour bool
	// Run runs one pagereel command and returns its exit code.
	Run func(args ...string) int
}

type stop struct {
	story string
	args  []string
	// want is the exit code that shows the command did what the story says.
	want result.Code
}

// Give runs the tour. The planted faults are expected, so only a surprise is an error.
func (t Tour) Give() error {
	server, err := serve.Start(corpus.Demo())
	if err != nil {
		return err
	}
	defer func() { _ = server.Close() }()
	var pages []string
	for _, page := range Pages() {
		pages = append(pages, strings.TrimSuffix(server.URL, "/")+"/"+strings.TrimPrefix(page, "/"))
	}
	// The tour must not replace a baseline of the user's own.
	graph := filepath.Join(t.Store, "cache", "demo-graph.json")
	err = t.show(
		stop{"Try every control of a small app, and see which do nothing.", []string{"walk", "--isolate", "--out", graph, server.URL}, result.Findings},
		stop{"Scan its pages, in which nothing throws an error.", slices.Concat([]string{"scan", "--isolate"}, pages), result.Findings},
	)
	if err != nil {
		return err
	}
	_ = server.Close()
	return t.show(
		stop{
			"The app is now stopped. Judge the recording again, with a stricter threshold and no browser.",
			[]string{"replay", "--checks", "text-invisible", "--set", "text-invisible.ratio=4.5"}, result.Findings,
		},
		stop{
			"Findings and raw evidence are SQL views.",
			[]string{"query", "select kind, severity, count(*) as findings from findings group by all order by kind"}, result.Clean,
		},
	)
}

func (t Tour) show(stops ...stop) error {
	for _, s := range stops {
		if t.Store != store.DefaultDir {
			s.args = append(s.args, "--store", t.Store)
		}
		heading := fmt.Sprintf("# %s\n$ pagereel %s", s.story, commandLine(s.args))
		if t.Colour {
			heading = "\x1b[1;34m" + heading + "\x1b[0m"
		}
		_, _ = fmt.Fprintf(t.Out, "\n%s\n\n", heading)
		if code := t.Run(s.args...); code != int(s.want) {
			return fmt.Errorf("the demo stopped: `pagereel %s` exited with %d, not %d", s.args[0], code, s.want)
		}
	}
	return nil
}

func commandLine(args []string) string {
	quoted := slices.Clone(args)
	for i, arg := range quoted {
		if strings.ContainsAny(arg, " *") {
			quoted[i] = `"` + arg + `"`
		}
	}
	return strings.Join(quoted, " ")
}
