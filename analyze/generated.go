package analyze

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/internal/web/markup"
	"github.com/pagereel/pagereel/replay"
)

// stateClass matches classes that come and go as a page is used.
var stateClass = regexp.MustCompile(`^(?:is|has|js)-|^(?:active|open|show|shown|selected|current|hover|focus|focused|focus-visible|visible|in|loaded|scrolled)$`)

func stableID(n replay.Node) string {
	id := n.Attr("id")
	if id == "" || markup.GeneratedID.Match(id) {
		return ""
	}
	return id
}

// stableClasses returns n's first two classes that a person wrote and that need no escaping.
func stableClasses(n replay.Node) (classes []string) {
	if n.Tag() == "html" || n.Tag() == "body" {
		return nil
	}
	for class := range css.Classes(n.Attr("class")) {
		if strings.ContainsAny(class, ":[]/.!@%(){}") || scrambled(class) || markup.GeneratedClass.Match(class) || stateClass.MatchString(class) {
			continue
		}
		if classes = append(classes, class); len(classes) == 2 {
			break
		}
	}
	return classes
}

// scrambled reports whether the last part of name is a short run of letters in
// random case, as "kXyZab" is and "navBar" is not.
func scrambled(name string) bool {
	part := name[strings.LastIndexAny(name, "-_")+1:]
	capitals := 0
	for i, r := range part {
		if i > 0 && unicode.IsUpper(r) {
			capitals++
		}
	}
	return len(part) >= 5 && len(part) <= 7 && capitals >= 2 && part != strings.ToUpper(part)
}
