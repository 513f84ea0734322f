package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
)

// app is the entry page of a source that can be walked.
type app struct{ name, url string }

// walked is what one walker did, and what that took.
type walked struct {
	cost
	actions, states float64
}

func walkedOf(c cost, err error) (walked, error) {
	var verdict struct {
		Coverage struct{ Walked, States float64 }
	}
	// A walk that could not judge one of its states exits 2, and has still walked.
	if unread := json.Unmarshal(c.stdout, &verdict); err == nil || verdict.Coverage.Walked > 0 {
		err = unread
	}
	return walked{c, verdict.Coverage.Walked, verdict.Coverage.States}, err
}

func (w *walked) add(other walked) {
	w.wallMS, w.cpuMS, w.actions, w.states = w.wallMS+other.wallMS, w.cpuMS+other.cpuMS, w.actions+other.actions, w.states+other.states
}

func (w walked) coverage() string {
	return fmt.Sprintf("(%.0f actions, %.0f states)", w.actions, w.states)
}

func (l *lab) compareWalk() error {
	var allOurs, allTheirs walked
	var ratios []float64
	for _, app := range l.apps {
		args := []string{"walk", app.url, "--json", "--max-actions", strconv.Itoa(l.actions)}
		ours, err := walkedOf(l.pagereel("walk", append(args, "--isolate", "--out", app.name+".json")...))
		if err != nil {
			return err
		}
		var theirs walked
		if l.clickgraph != "" {
			command := exec.Command("node", append([]string{l.clickgraph}, args...)...)
			command.Dir = l.dir
			if theirs, err = walkedOf(timed(command)); err != nil {
				return err
			}
		}
		walkRow("`walk`, an action, on "+app.name, ours, theirs, ours.wallMS, theirs.wallMS)
		if theirs.actions > 0 {
			ratios = append(ratios, theirs.wallMS/theirs.actions/(ours.wallMS/ours.actions))
		}
		if l.clickgraph == "" || theirs.actions > 0 {
			allOurs.add(ours)
			allTheirs.add(theirs)
		}
	}
	if slices.Sort(ratios); len(ratios) > 0 {
		row("`walk`, the median of those apps", "", "", fmt.Sprintf("%.2fx as fast", (ratios[(len(ratios)-1)/2]+ratios[len(ratios)/2])/2))
	}
	walkRow("`walk`, wall time an action, on all that both walk", allOurs, allTheirs, allOurs.wallMS, allTheirs.wallMS)
	walkRow("`walk`, CPU time an action, on all that both walk", allOurs, allTheirs, allOurs.cpuMS, allTheirs.cpuMS)
	return nil
}

func walkRow(work string, ours, theirs walked, ourMS, theirMS float64) {
	if work += " " + ours.coverage(); theirs.actions == 0 {
		row(work, fmt.Sprintf("%.1f ms", ourMS/ours.actions), "no action by clickgraph", "")
		return
	}
	beside(work, ourMS/ours.actions, "clickgraph "+theirs.coverage(), theirMS/theirs.actions)
}
