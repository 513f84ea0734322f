// Package cssvarinvalid finds colours lost to a custom property of the wrong form.
package cssvarinvalid

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/colourvars"
	"github.com/pagereel/pagereel/replay"
)

// Check reports custom properties that are defined, but invalid where they are used.
var Check = &analyze.Check{
	Name:    "css-var-invalid",
	Summary: "A colour reads a custom property of the wrong form, and text suffers",
	Doc: "Like `css-var-undefined`, for a property that has a value which cannot stand where it is used: a whole colour inside\n" +
		"`hsl(var(--x))`, or bare channels, a length or a string in place of a colour. Severity is medium." + `

Abstains where the text's background is unknown.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits, replay.Rules},
	Styles:       []string{"color", "background-color", "background-image"},
	AbstainsWhen: analyze.Recoloured | analyze.StylesBlocked,
	Settings:     []analyze.Setting{colourvars.Ratio, colourvars.Hold},
	Run:          run,
}

var (
	wantsChannels = regexp.MustCompile(`^(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch))\(\s*var\(([^)]+)\)`)
	wholeColour   = regexp.MustCompile(`^(?:#|(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color|color-mix)\()`)
	noColour      = regexp.MustCompile(`^(?:[\d."']|undefined$|null$|NaN)`)
)

// mayMisuse spares the parsing of the many rules whose properties are of a form that fits where they stand.
func mayMisuse(rule *replay.Rule, match replay.RuleMatch) bool {
	for _, name := range match.VarNames {
		value, _ := colourvars.ValueOf(match, name)
		places := strings.Split(rule.Declarations, "var("+name+")")
		for _, before := range places[:len(places)-1] {
			before = strings.TrimSpace(before)
			alone := strings.HasSuffix(before, "color:") || strings.HasSuffix(before, "background:")
			if (alone && noColour.MatchString(value)) || (strings.HasSuffix(before, "(") && wholeColour.MatchString(value)) {
				return true
			}
		}
	}
	return false
}

func run(p *analyze.Pass) {
	colourvars.Watch(p, func(s *replay.Snapshot) (invalid []colourvars.Reference) {
		p.Judged(replay.Node{})
		cascade := p.Cascade(s)
		for _, match := range cascade.Matches {
			if match.State != "" || !mayMisuse(&cascade.Rules[match.Rule], match) {
				continue
			}
			for _, ref := range colourvars.References(&cascade.Rules[match.Rule], match.Nodes) {
				value, _ := colourvars.ValueOf(match, ref.Name)
				switch wrapped := wantsChannels.FindStringSubmatch(ref.Value); {
				case wrapped != nil && wrapped[1] == ref.Name && wholeColour.MatchString(value):
					ref.Problem, ref.Advice = "is already a whole colour", "Write var("+ref.Name+") without the colour function around it."
				case ref.Value == "var("+ref.Name+")" && noColour.MatchString(value) && value != "0 0" && value != "0":
					ref.Problem, ref.Advice = fmt.Sprintf("is %q and not a colour", value), "Give it a whole colour, or wrap its channels in rgb() or hsl()."
				default:
					continue
				}
				invalid = append(invalid, ref)
			}
		}
		return invalid
	})
}
