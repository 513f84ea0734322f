package mutate

import (
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/web/css"
)

// The families of properties. A property is of the first that it fits.
var families = []struct {
	name       string
	properties *regexp.Regexp
}{
	{"variable", regexp.MustCompile(`^--`)},
	{"stacking", regexp.MustCompile(`^(z-index|position|isolation)$`)},
	{"visibility", regexp.MustCompile(`^(visibility|opacity|overflow(-[xy])?|clip|clip-path|text-overflow|content)$`)},
	{"shadow", regexp.MustCompile(`^(box|text)-shadow$`)},
	{"border", regexp.MustCompile(`^(border|outline)($|-)`)},
	{"colour", regexp.MustCompile(`^(color|background(-color|-image)?|fill|stroke|accent-color)$`)},
	{"spacing", regexp.MustCompile(`^(margin|padding)($|-)|^(row-|column-)?gap$`)},
	{"typography", regexp.MustCompile(`^(font(-family|-size|-weight|-style)?|line-height|(letter|word)-spacing|white-space|vertical-align|list-style(-type)?|text-(align|decoration|indent|transform))$`)},
	{"layout", regexp.MustCompile(`^(display|float|clear|box-sizing|transform|order|top|right|bottom|left|inset|(min-|max-)?(width|height))$|^(flex|grid|align|justify|place)($|-)`)},
}

// A way makes a declaration's new value, or reports that it has none for it.
type way struct {
	name  string
	value func(css.Declaration, *rand.Rand) (string, bool)
}

var (
	changed    = way{"changed", otherValue}
	removed    = way{"removed", func(css.Declaration, *rand.Rand) (string, bool) { return "", true }}
	equivalent = way{"equivalent", sameValue}
	slight     = way{"slight", nearValue}
	// turns is the order in which a page's edits take the ways.
	turns = []way{changed, removed, changed, equivalent, changed, changed, removed, changed, slight, changed}
)

type candidate struct {
	rule Rule
	css.Declaration
}

// Choose returns up to count edits, each of another declaration. Families are equally
// likely, and so are the declarations of one. Nothing asks whether an edit will show.
func Choose(rules []Rule, count int, random *rand.Rand) (edits []Edit) {
	left := candidatesByFamily(rules)
	for turn := 0; len(edits) < count && turn < count*len(turns); turn++ {
		if edit, found := take(left, turns[turn%len(turns)], random); found {
			edits = append(edits, edit)
		}
	}
	return edits
}

func candidatesByFamily(rules []Rule) [][]candidate {
	candidates := make([][]candidate, len(families))
	for _, rule := range rules {
		for _, declaration := range css.Declarations(rule.Block) {
			// The CSSOM writes these for the parts of a shorthand that the author left out.
			if declaration.Value == "" || declaration.Value == "initial" {
				continue
			}
			for i, family := range families {
				if family.properties.MatchString(declaration.Property) {
					candidates[i] = append(candidates[i], candidate{rule, declaration})
					break
				}
			}
		}
	}
	return candidates
}

// take removes from left a declaration for which the way has a value.
func take(left [][]candidate, how way, random *rand.Rand) (Edit, bool) {
	for _, family := range random.Perm(len(left)) {
		for _, i := range random.Perm(len(left[family])) {
			c := left[family][i]
			if after, has := how.value(c.Declaration, random); has && after != c.Value {
				left[family] = slices.Delete(left[family], i, i+1)
				return Edit{Rule: c.rule, Property: c.Property, Before: c.Value, After: after, Family: families[family].name, Way: how.name}, true
			}
		}
	}
	return Edit{}, false
}
