package analyze

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	// generatedID matches the counters and random ids of React, Radix, Headless UI, MUI, Ember and the like.
	generatedID = regexp.MustCompile(`[:«]|^_[rR]_|^(?:radix|headlessui|react-aria|react-select|base-ui|reka)|` +
		`^(?:mui|ember|ext-gen|yui|rc[-_]\w+|mat-[a-z-]+|cdk-[a-z-]+|ui-id|el-id|downshift|pv_id|v|ngb-[a-z-]+)[-_]?\d|\d{5}|^\d+$`)
	// generatedClass matches the hashes of CSS modules, emotion, styled-components and scoped styles.
	generatedClass = regexp.MustCompile(`^(?:css|sc|jsx|svelte|astro|emotion|ng|jss|makeStyles)-|^jss\d|^_.*\d|\d{5}|^[A-Z]\w*_\w+__[\w-]{5}$`)
	// stateClass matches classes that come and go as a page is used.
	stateClass = regexp.MustCompile(`^(?:is|has|js)-|^(?:active|open|show|shown|selected|current|hover|focus|focused|focus-visible|visible|in|loaded|scrolled)$`)
)

func stableID(n replay.Node) string {
	id := n.Attr("id")
	if id == "" || generatedID.MatchString(id) || hasHash(id, 8) {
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
		if strings.ContainsAny(class, ":[]/.!@%(){}") || hasHash(class, 5) || scrambled(class) || generatedClass.MatchString(class) || stateClass.MatchString(class) {
			continue
		}
		if classes = append(classes, class); len(classes) == 2 {
			break
		}
	}
	return classes
}

// hasHash reports whether a part of name is at least length long and keeps
// changing between letters and digits, as "1x9fz" does and "heading2" does not.
func hasHash(name string, length int) bool {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '-' || r == '_' }) {
		changes := 0
		for i := 1; i < len(part); i++ {
			if unicode.IsDigit(rune(part[i])) != unicode.IsDigit(rune(part[i-1])) {
				changes++
			}
		}
		if len(part) >= length && changes >= 2 {
			return true
		}
	}
	return false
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
