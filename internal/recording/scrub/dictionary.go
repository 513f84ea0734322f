package scrub

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// dictionary replaces exact texts, the longest first.
type dictionary struct {
	entries  map[string]entry
	kept     map[string]bool
	replacer *strings.Replacer
}

type entry struct {
	placeholder string
	// guessed is the value, when only its looks say that it is a secret.
	guessed string
}

func (d *dictionary) add(text string, e entry) {
	if d.entries == nil {
		d.entries = map[string]entry{}
	}
	if d.entries[text] != e {
		d.entries[text], d.replacer = e, nil
	}
}

func (d *dictionary) keep(value string) {
	if d.kept == nil {
		d.kept = map[string]bool{}
	}
	if !d.kept[value] && value != "" {
		d.kept[value], d.replacer = true, nil
	}
}

func (d *dictionary) replace(text string) string {
	if len(d.entries) == 0 || len(text) < minLong {
		return text
	}
	if d.replacer == nil {
		longestFirst := slices.SortedFunc(maps.Keys(d.entries), func(a, b string) int {
			return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b))
		})
		var pairs []string
		for _, form := range longestFirst {
			if e := d.entries[form]; !d.kept[e.guessed] {
				pairs = append(pairs, form, e.placeholder)
			}
		}
		d.replacer = strings.NewReplacer(pairs...)
	}
	return d.replacer.Replace(text)
}
