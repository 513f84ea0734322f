package cascade

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/internal/web/markup"
	"github.com/pagereel/pagereel/replay"
)

// Origin is the edit behind a difference.
type Origin struct {
	// What is equal for differences of one edit, and How says what the edit did. Neither holds a generated name.
	What, How string
	// Note says, where the declaration's own rule is unchanged, why it came or went.
	Note string
	// Marked is the element whose attributes changed, if that is the edit.
	Marked Pair
	// InSheet says that the edit is of a stylesheet.
	InSheet bool
}

// Origin tells an edit of a rule from one of the markup that the rule matches.
func (c *Comparer) Origin(d Difference) Origin {
	values := d.Property + ":" + withoutHosts(d.Values[before]+"→"+d.Values[after])
	if d.Declaration == nil || d.Declaration.Rule.ID == replay.None {
		origin := Origin{What: "element " + Kindred(d.Holder), How: values}
		if a, b := d.On[before].Tag, d.On[after].Tag; a != b && d.Declaration == nil {
			origin = Origin{What: "tag " + analyze.Label(d.Holder), How: a + "→" + b, Note: fmt.Sprintf("the element was <%s> and is now <%s>", a, b)}
		}
		return origin
	}
	rule := d.Declaration.Rule
	history, selector := c.historyOf(d.Side, rule), "rule "+rule.Conditions+" "+withoutHashes(rule.Selector)
	switch {
	case history.lostSheet != "":
		return Origin{InSheet: true, What: "sheet " + withoutHashes(history.lostSheet), How: fmt.Sprint(d.Side), Note: history.lostSheet + [2]string{" is no longer loaded", " is newly loaded"}[d.Side]}
	case !history.onBothSides && history.otherCondition != "":
		return Origin{InSheet: true, What: "condition " + rule.Conditions, How: history.otherCondition, Note: history.otherCondition}
	case !history.onBothSides && withoutHashes(rule.Selector) != rule.Selector:
		return Origin{InSheet: true, What: selector, How: values}
	case !history.onBothSides:
		return Origin{InSheet: true, What: selector, How: fmt.Sprint(d.Side) + withoutHosts(rule.Declarations)}
	case slices.ContainsFunc(history.edits, func(edit string) bool { return strings.HasPrefix(edit[1:], d.Property+":") }):
		return Origin{InSheet: true, What: selector, How: withoutHosts(strings.Join(history.edits, ";"))}
	}
	if origin, found := c.markupEdit(d, rule); found {
		return origin
	}
	return Origin{What: selector, How: values, Note: "the rule is as it was, and " + [2]string{"no longer applies here", "now applies here"}[d.Side]}
}

// ruleHistory is what became of one side's rule on the other.
type ruleHistory struct {
	onBothSides bool
	// edits holds the declarations that one side has under its selector, after "-" for Before or "+" for After.
	edits                     []string
	lostSheet, otherCondition string
}

func (c *Comparer) historyOf(side match.Side, rule *replay.Rule) *ruleHistory {
	if h := c.origins[rule]; h != nil {
		return h
	}
	h := &ruleHistory{}
	var written [2][]string
	for each, s := range c.sides {
		rules := s.Cascade(s.Snapshot).Rules
		for i := range rules {
			switch r, isOther := &rules[i], match.Side(each) != side; {
			case r.Selector != rule.Selector:
			case r.Conditions == rule.Conditions:
				h.onBothSides = h.onBothSides || isOther
				for _, d := range css.Declarations(r.Declarations) {
					written[each] = append(written[each], fmt.Sprint(d.Property, ":", d.Value, d.Important))
				}
			case isOther && r.Declarations == rule.Declarations && r.Conditions != "":
				h.otherCondition = "the rule " + [2]string{"is now under ", "was under "}[side] + r.Conditions
			}
		}
	}
	for each, own := range written {
		for _, d := range own {
			if !slices.Contains(written[1-each], d) {
				h.edits = append(h.edits, "-+"[each:each+1]+d)
			}
		}
	}
	if !h.onBothSides {
		h.lostSheet = c.unsharedSheet(side, rule)
	}
	c.origins[rule] = h
	return h
}

// unsharedSheet names a rule's stylesheet if the other side has fewer files, and none of that name.
func (c *Comparer) unsharedSheet(side match.Side, rule *replay.Rule) string {
	var files [2][]string
	for each, s := range c.sides {
		cascade := s.Cascade(s.Snapshot)
		filled := map[int32]bool{}
		for i := range cascade.Rules {
			filled[cascade.Rules[i].Sheet] = true
		}
		for _, use := range cascade.Uses {
			if sheet := cascade.Sheets[use.Sheet]; use.Active && filled[sheet.ID] && (sheet.Origin == "link" || sheet.Origin == "import") {
				files[each] = append(files[each], Stem(sheet.URL))
			}
		}
	}
	name := FileName(c.sides[side].SourceOf(c.sides[side].Snapshot, rule).File)
	stem := withoutHashes(name)
	if len(files[side]) > len(files[side.Other()]) && slices.Contains(files[side], stem) && !slices.Contains(files[side.Other()], stem) {
		return name
	}
	return ""
}

// markupEdit finds the nearest element with a class or an attribute that changed, and that the rule's selector mentions.
func (c *Comparer) markupEdit(d Difference, rule *replay.Rule) (Origin, bool) {
	selector := strings.ReplaceAll(rule.Selector, `\`, "")
	mentions := func(token string) bool {
		return regexp.MustCompile(regexp.QuoteMeta(token) + `($|[^\w-])`).MatchString(selector)
	}
	for up := d.On[after]; up != nil; up = up.Parent {
		on := Pair{c.pairing.Twin(after, up), up}
		if on[before] == nil {
			continue
		}
		name := analyze.Label(on[before].Node)
		if only := classesOfOneSide(on); slices.ContainsFunc(slices.Concat(only[before], only[after]), func(class string) bool { return mentions("." + class) }) {
			how := classEdit(only)
			return Origin{What: "class " + name, How: withoutHashes(how), Note: name + " " + how, Marked: on}, true
		}
		for _, it := range on {
			for attribute := range it.Node.Attrs() {
				edit := Attribute(on, attribute)
				named := mentions("["+attribute) || mentions(":"+attribute) || (attribute == "id" && mentions("#"+it.Node.Attr("id")))
				if named && edit.Values[before] != edit.Values[after] {
					how := fmt.Sprintf("%s was %s and is now %s", attribute, edit.Values[before], edit.Values[after])
					return Origin{What: "attribute " + name, How: how, Note: "on " + name + ", " + how, Marked: on}, true
				}
			}
		}
	}
	return Origin{}, false
}

func classesOfOneSide(on Pair) (only [2][]string) {
	for side, it := range on {
		others := slices.Collect(css.Classes(on[1-side].Node.Attr("class")))
		for class := range css.Classes(it.Node.Attr("class")) {
			if !slices.Contains(others, class) {
				only[side] = append(only[side], class)
			}
		}
	}
	return only
}

func classEdit(only [2][]string) string {
	lost, gained := `"`+strings.Join(only[before], " ")+`"`, `"`+strings.Join(only[after], " ")+`"`
	switch {
	case only[after] == nil:
		return "lost the class " + lost
	case only[before] == nil:
		return "gained the class " + gained
	}
	return "has the class " + gained + " in place of " + lost
}

// FileName is the last part of an address's path, with index.html for a folder.
func FileName(address string) string {
	u, err := url.Parse(address)
	switch {
	case err != nil || address == "":
		return address
	case u.Scheme == "about":
		return address
	case u.Opaque != "":
		return u.Scheme + " address"
	case u.Path == "" || strings.HasSuffix(u.Path, "/"):
		return "index.html"
	}
	return path.Base(u.Path)
}

// Kindred is an element's label without its numbers, which like elements such as #row-1 and #row-2 share.
func Kindred(n replay.Node) string { return numbering.ReplaceAllString(analyze.Label(n), "") }

// Stem is a file's name without the hashes that a build puts in it.
func Stem(address string) string { return withoutHashes(FileName(address)) }

var (
	word      = regexp.MustCompile(`[\w-]+`)
	numbering = regexp.MustCompile(`[-_]?\d+\b`)
	host      = regexp.MustCompile(`https?://[^/"]+`)
)

func withoutHashes(text string) string {
	return word.ReplaceAllStringFunc(text, func(name string) string {
		if !markup.GeneratedClass.Match(name) {
			return name
		}
		if at := strings.LastIndexAny(name, "-_"); at > 0 {
			return name[:at] + "*"
		}
		return "*"
	})
}

func withoutHosts(text string) string { return host.ReplaceAllString(text, "") }
