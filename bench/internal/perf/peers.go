package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// loopbackOnly keeps a peer's browser from the outside hosts that real pages name.
const loopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

//go:embed axe.js
var axeDriver string

// peers installs the npm peers into the user's cache, once, and returns that folder.
func peers() (string, error) {
	cache, err := os.UserCacheDir()
	dir := filepath.Join(cache, "pagereel", "peers")
	if _, statErr := os.Stat(filepath.Join(dir, "node_modules", ".package-lock.json")); err == nil && statErr != nil {
		_, err = timed(exec.Command("npm", "install", "--prefix", dir, "--no-audit", "--no-fund", "axe-core@4", "playwright-core@1", "lighthouse@12.2.3"))
	}
	return dir, err
}

// scanned is the lab's pages as pagereel recorded them.
type scanned struct {
	cost
	dirs []string
}

func (l *lab) scan() (*scanned, error) {
	if l.scanned != nil {
		return l.scanned, nil
	}
	c, err := l.scanInto("scan", "--jobs=1")
	dirs, _ := filepath.Glob(filepath.Join(l.dir, "scan", "runs", "*", "captures", "*"))
	l.scanned = &scanned{c, dirs}
	return l.scanned, err
}

// scanInto scans the pages. Exit code 2 is no failure here: the share of text judged shows what was not measured.
func (l *lab) scanInto(store string, flags ...string) (cost, error) {
	c, err := l.pagereel(store, slices.Concat([]string{"scan", "--isolate", "--profile=desktop-light", "--fail-on=never"}, flags, l.pages)...)
	if dirs, _ := filepath.Glob(filepath.Join(l.dir, store, "runs", "*", "captures", "*")); len(dirs) == len(l.pages) {
		return c, nil
	}
	return c, err
}

func (l *lab) compareScan() error {
	dir, err := peers()
	if err != nil {
		return err
	}
	ours, err := l.scan()
	if err != nil {
		return err
	}
	command := exec.Command("node", append([]string{"-e", axeDriver, l.browser, loopbackOnly}, l.pages...)...)
	command.Dir = dir
	command.Args = slices.Insert(command.Args, 3, "--")
	axe, err := timed(command)
	var report struct {
		Version string
		RunMS   float64
	}
	if err == nil {
		err = json.Unmarshal(axe.stdout, &report)
	}
	if err != nil {
		return err
	}
	judged, err := l.pagereel("scan", "query", "--format=csv", "select round(100 * (1 - rate), 1) from abstention where kind = 'text-invisible'")
	if err != nil {
		return err
	}
	together, err := l.scanInto("together")
	if err != nil {
		return err
	}
	lines := strings.Fields(string(judged.stdout))
	n, share, peer := float64(len(l.pages)), lines[len(lines)-1]+"% of text judged", "axe-core "+report.Version
	beside("`scan`, wall time a page ("+share+")", ours.wallMS/n, "load and "+peer, axe.wallMS/n)
	beside("`scan`, CPU time a page", ours.cpuMS/n, "load and "+peer, axe.cpuMS/n)
	beside("`scan` with the default `--jobs`, wall time a page", together.wallMS/n, "the same, one page at a time", axe.wallMS/n)
	row("Median size of a capture", fmt.Sprintf("%.0f KB", medianKB(ours.dirs)), "", "")
	return l.compareReplay(ours.dirs, share, report.RunMS/n)
}

func medianKB(dirs []string) float64 {
	sizes := make([]float64, len(dirs))
	for i, dir := range dirs {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil {
				sizes[i] += float64(info.Size()) / 1000
			}
		}
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// compareLighthouse audits saved artifacts, which is Lighthouse's replay, on three pages.
func (l *lab) compareLighthouse() error {
	dir, err := peers()
	if err != nil {
		return err
	}
	ours, err := l.scan()
	if err != nil {
		return err
	}
	lighthouse := func(args ...string) (cost, error) {
		command := exec.Command(filepath.Join(dir, "node_modules", ".bin", "lighthouse"), append(args, "--quiet", "--preset=desktop", "--no-enable-error-reporting")...)
		command.Dir, command.Env = l.dir, append(os.Environ(), "CHROME_PATH="+l.browser)
		return timed(command)
	}
	name, rules, _ := strings.Cut(loopbackOnly, "=")
	flags := fmt.Sprintf("--chrome-flags=--headless --disable-background-networking %s=%q", name, rules)
	if os.Geteuid() == 0 {
		flags += " --no-sandbox"
	}
	var mine, theirs float64
	const samples = 3
	for sample := range samples {
		i, artifacts := sample*len(l.pages)/samples, "artifacts"+strconv.Itoa(sample)
		if _, err := lighthouse(l.pages[i], "-G="+artifacts, flags); err != nil {
			return err
		}
		audit, err := lighthouse(l.pages[i], "-A="+artifacts, "--output=json", "--output-path=report.json")
		if err != nil {
			return err
		}
		replay, err := l.pagereel("scan", "replay", ours.dirs[i])
		if err != nil {
			return err
		}
		mine, theirs = mine+replay.wallMS, theirs+audit.wallMS
	}
	beside("`replay` of one capture, whole process", mine/samples, "`lighthouse -A`", theirs/samples)
	return nil
}
