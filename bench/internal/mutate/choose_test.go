package mutate

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pagereel/pagereel/internal/web/css"
)

func TestNewValues(t *testing.T) {
	for _, c := range []struct {
		how             way
		property, value string
		want            []string
	}{
		{changed, "font-style", "normal", []string{"italic"}},
		{changed, "margin", "0px", []string{"2px", "8px", "20px"}},
		{changed, "gap", "var(--space)", []string{"calc(var(--space) * 1.5)"}},
		{changed, "--ink", "#fff", []string{"rgba(231, 231, 231, 1)", "rgba(207, 207, 207, 1)", "rgba(159, 159, 159, 1)"}},
		{changed, "box-shadow", "var(--ring),var(--shadow)", []string{""}},
		{equivalent, "padding", "0px 8px", []string{"0px 0.5rem"}},
		{equivalent, "color", "rgb(255, 0, 51)", []string{"color(srgb 1 0 0.2 / 1)"}},
		{equivalent, "width", "50%", []string{""}},
		{slight, "border", "1px solid var(--line)", []string{"1.1px solid var(--line)"}},
		{slight, "text-shadow", "red, rgb(0, 0, 255), blue", []string{"red, rgba(1, 1, 254, 1), blue"}},
	} {
		got, has := c.how.value(css.Declaration{Property: c.property, Value: c.value}, rand.New(rand.NewPCG(1, 2)))
		if !slices.Contains(c.want, got) || has != (got != "") {
			t.Errorf("%s: %s, %s, gave %q; want one of %q", c.property, c.value, c.how.name, got, c.want)
		}
	}
}

func TestChooseTakesEachKnownDeclarationOnceAndFollowsItsSeed(t *testing.T) {
	rules := []Rule{{Selector: "p", Block: "color: rgb(0, 0, 0); margin: 4px; z-index: 2; cursor: pointer; border-image: initial;"}}
	edits := Choose(rules, 10, rand.New(rand.NewPCG(1, 2)))
	var chosen []string
	for _, edit := range edits {
		chosen = append(chosen, edit.Family+" "+edit.Property)
	}
	if slices.Sort(chosen); !slices.Equal(chosen, []string{"colour color", "spacing margin", "stacking z-index"}) {
		t.Errorf("chose %v", chosen)
	}
	if again := Choose(rules, 10, rand.New(rand.NewPCG(1, 2))); !slices.Equal(edits, again) {
		t.Errorf("one seed gave %v and %v", edits, again)
	}
}
