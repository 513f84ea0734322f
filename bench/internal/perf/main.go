// Command perf measures pagereel beside its peers, on the same pages of the
// real corpus, in one run and with one browser, and prints the ratios as Markdown.
// It reads CPU time from /proc, so it needs Linux and an otherwise idle machine.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/corpus"
)

const heading = "%d cores, %s.\n\n| Work | pagereel | Beside | Ratio |\n|---|---|---|---|\n"

// lab is what the measurements share.
type lab struct {
	dir, binary, browser string
	// kept holds the recordings that compare is timed on.
	kept string
	// pages are the corpus pages under test.
	pages         []string
	checkpointURL string
	apps          []app
	clickgraph    string
	actions       int
	scanned       *scanned
}

type measurement struct {
	name string
	run  func(*lab) error
}

// Linux counts this process's peak memory towards each child's, so the rows that report memory come while it is small.
var measurements = []measurement{
	{"elements", (*lab).growElements}, {"captures", (*lab).growCaptures}, {"compare", (*lab).compareVersions},
	{"scan", (*lab).compareScan}, {"lighthouse", (*lab).compareLighthouse}, {"walk", (*lab).compareWalk},
	{"ticking", (*lab).compareTicking}, {"controls", (*lab).growControls}, {"checkpoint", (*lab).compareCheckpoint},
}

func main() {
	var l lab
	every := flag.Int("every", 1, "take every `Nth` page of the corpus")
	only := flag.String("only", "", "run only these `parts`: scan, lighthouse, walk, ticking, controls, elements, captures, compare, checkpoint")
	flag.StringVar(&l.kept, "keep", "", "keep the recordings of the part compare in `dir`, and use those that are there")
	flag.StringVar(&l.clickgraph, "clickgraph", "", "the `path` of an installed clickgraph's cli.js")
	flag.IntVar(&l.actions, "actions", 30, "walk each app for `N` actions")
	flag.Parse()
	log.SetFlags(0)
	if err := l.run(*every, *only); err != nil {
		log.Fatal("perf: ", err)
	}
}

func (l *lab) run(every int, only string) (err error) {
	if l.dir, err = os.MkdirTemp("", "perf-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(l.dir) }()
	l.kept = cmp.Or(l.kept, l.dir)
	// That part needs neither the binary nor the whole corpus.
	if only == "compare" {
		fmt.Printf(heading, runtime.NumCPU(), runtime.Version())
		return l.compareVersions()
	}
	l.binary = filepath.Join(l.dir, "pagereel")
	if _, err := timed(exec.Command("go", "build", "-o", l.binary, "./cmd/pagereel")); err != nil {
		return err
	}
	if l.browser = os.Getenv("PAGEREEL_BROWSER"); l.browser == "" {
		if l.browser, err = exec.LookPath("chromium-headless-shell"); err != nil {
			return fmt.Errorf("name the browser in PAGEREEL_BROWSER: %w", err)
		}
	}
	count := 0
	for _, source := range corpus.Default() {
		// The peers cannot sign in, and a site that speed is tuned on would no longer be held out.
		if !source.Static() || source.HeldOut {
			continue
		}
		site, err := corpus.Open(context.Background(), source, corpus.Options{Log: os.Stderr})
		if err != nil {
			return err
		}
		defer func() { _ = site.Close() }()
		for _, page := range source.Pages {
			if strings.HasSuffix(page, checkpointPage) {
				l.checkpointURL = site.PageURL(page)
			}
			if count++; count%max(1, every) == 0 {
				l.pages = append(l.pages, site.PageURL(page))
			}
		}
		if source.Walk != "" {
			l.apps = append(l.apps, app{source.Name, site.PageURL(source.Walk)})
		}
	}
	fmt.Printf("%d pages, "+heading, len(l.pages), runtime.NumCPU(), runtime.Version())
	for _, m := range measurements {
		if only != "" && !slices.Contains(strings.Split(only, ","), m.name) {
			continue
		}
		if err := m.run(l); err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
	}
	return nil
}

func row(work, ours, theirs, ratio string) {
	fmt.Printf("| %s | %s | %s | %s |\n", work, ours, theirs, ratio)
}

// beside prints two times in milliseconds, and how many times faster ours is.
func beside(work string, ours float64, peer string, theirs float64) {
	row(work, fmt.Sprintf("%.1f ms", ours), fmt.Sprintf("%s %.1f ms", peer, theirs), fmt.Sprintf("%.2fx as fast", theirs/ours))
}
