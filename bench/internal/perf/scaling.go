package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// onPage runs a command on a generated page.
func (l *lab) onPage(name, markup string, args ...string) (cost, error) {
	path := filepath.Join(l.dir, name+".html")
	if err := os.WriteFile(path, []byte(markup), 0o644); err != nil {
		return cost{}, err
	}
	return l.pagereel(name, append(args, path, "--isolate", "--profile=desktop-light")...)
}

// multiple prints how many times as much one command cost as another.
func multiple(work string, ours cost, other string, theirs cost) {
	describe := func(c cost) string {
		return fmt.Sprintf("%.1f s of CPU, %.1f s of wall time", c.cpuMS/1000, c.wallMS/1000)
	}
	row(work, describe(ours), other+": "+describe(theirs), fmt.Sprintf("%.1fx the CPU, %.1fx the time", ours.cpuMS/theirs.cpuMS, ours.wallMS/theirs.wallMS))
}

func (l *lab) compareTicking() error {
	var costs [2]cost
	for i, script := range []string{"", `<script>setInterval(() => { clock.textContent = new Date().toLocaleTimeString() }, 1000)</script>`} {
		page := strings.Replace(cardsPage(large, false), "<article>", `<p>It is <time id="clock">12:00:00 PM</time></p><article>`, 1) + script
		var err error
		if costs[i], err = fastest(func() (cost, error) { return l.onPage("ticking", page, "scan") }); err != nil {
			return err
		}
	}
	multiple("`scan` of 10,000 elements with a ticking clock", costs[1], "without", costs[0])
	return nil
}

// growControls walks every button of a page. Each writes something else, so each gives a view that is new.
func (l *lab) growControls() error {
	var costs [2]cost
	for i, count := range []int{50, 500} {
		var page strings.Builder
		page.WriteString(`<!doctype html><meta charset="utf-8"><title>Berths</title><h1>Berths</h1><p id="chosen">None</p>`)
		for n := range count {
			fmt.Fprintf(&page, `<button onclick="chosen.textContent = 'Berth %d is chosen'">Berth %[1]d</button> `, n)
		}
		var err error
		if costs[i], err = l.onPage("controls", page.String(), "walk", "--replace", fmt.Sprint("--max-actions=", count)); err != nil {
			return err
		}
	}
	multiple("`walk` of 500 controls", costs[1], "of 50", costs[0])
	return nil
}
