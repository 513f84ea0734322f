package walk

import (
	"path"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/recording/safety"
)

var (
	namesSelection = regexp.MustCompile(`\b(selected|selection|checked|ticked|marked|bulk)\b`)
	movesItems     = regexp.MustCompile(`^(choose|move|assign|unassign|transfer)\b`)
	arrow          = regexp.MustCompile(`^[<>‹›«»←→↑↓⇐⇒◀▶ ]+$`)
	// Beside rows with checkboxes, as in a list of chores, these words and a wordless icon need no selection.
	movesOptions = regexp.MustCompile(`^$|^(add|remove|include|exclude|up|down|left|right)\b`)
	movesHint    = regexp.MustCompile(`\b(choose|chooser|transfer|selector)\b`)
	namesAll     = regexp.MustCompile(`\ball\b`)
)

// nothingSelected recognises a control that acts on a selection, while there was none.
func (s *silence) nothingSelected() cause {
	if !s.allTried() || s.step.Kind != StepClick || s.control.Selection != "" || (!s.listens() && s.control.Wiring == "") {
		return cause{}
	}
	unselected := filter(s.screen, func(c *Control) bool { return c.Selection == SelectionNone })
	if !namesSelection.MatchString(safety.PlainWords(s.control.Name)) {
		unselected = filter(unselected, s.control.takesFrom)
	}
	// A button between two lists may take from either, so each must have had its turn.
	hadTurn := func(c *Control) bool {
		return slices.ContainsFunc(unselected, func(other *Control) bool { return listOf(other) == listOf(c) && s.triedAfter(other) })
	}
	if slices.ContainsFunc(unselected, func(c *Control) bool { return !hadTurn(c) }) {
		return because(ReasonNothingSelected)
	}
	return cause{}
}

// takesFrom reports whether a control stands beside a list and moves its items.
func (c *Control) takesFrom(list *Control) bool {
	const maxDistance = 4
	name, shared := safety.PlainWords(c.Name), commonPath(c.Path, list.Path)
	isBox := list.Role == "checkbox" || list.Role == "radio"
	switch {
	case depth(c.Path)-depth(shared) > maxDistance, isWithin(c.Path, listOf(list)):
		return false
	case isBox && !listItemPath.MatchString(list.Path):
		// A checkbox outside a list is a setting.
		return false
	case namesAll.MatchString(name) && (list.Tag != "select" || len(list.Options) > 0):
		// What moves every item needs no selection, only items.
		return false
	}
	return movesItems.MatchString(name) || arrow.MatchString(c.Name) ||
		(!isBox && (movesOptions.MatchString(name) || movesHint.MatchString(safety.PlainWords(c.Hints))))
}

var listItemPath = regexp.MustCompile(`/(li|tr)[:/]`)

// listOf returns a key that the items of one list share.
func listOf(c *Control) string {
	if at := listItemPath.FindAllStringIndex(c.Path, -1); c.Tag != "select" && len(at) > 0 {
		return c.Path[:at[len(at)-1][0]]
	}
	if c.Role == "option" {
		return path.Dir(c.Path)
	}
	return c.Path
}

// triedAfter reports whether the control was also tried right after another was used.
func (s *silence) triedAfter(other *Control) bool {
	return slices.ContainsFunc(s.Tries, func(id int32) bool {
		try := &s.rec.Steps[id]
		return try.Done() && try.Neighbour != None && s.rec.Controls[s.rec.Steps[try.Neighbour].Control].Path == other.Path
	})
}
