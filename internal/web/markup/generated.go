package markup

import (
	"regexp"
	"slices"
	"strings"
)

// Sign is a mark of a name that a program made up. Its pattern means the same in Go and in JavaScript.
type Sign struct {
	Pattern    string `json:"pattern"`
	IgnoreCase bool   `json:"ignoreCase"`
	// MinPart, if set, has the pattern tried on each part between hyphens and underscores that is at least so long.
	MinPart int `json:"minPart"`

	compiled *regexp.Regexp
}

// Signs recognise a name that shows any one of them.
type Signs []Sign

// hash keeps changing between letters and digits, as "1x9fz" does and "heading2" does not.
const hash = `\d\D+\d|\D\d+\D`

var (
	// GeneratedID is the definition of a generated id: the counters and random ids of React, Radix, Headless UI, MUI, Ember and the like.
	GeneratedID = compile(
		Sign{Pattern: `[:«]|^_[rR]_|^(?:radix|headlessui|react-aria|react-select|base-ui|reka)|\d{5}|^\d+$`},
		Sign{Pattern: `^(?:mui|ember|ext-gen|yui|rc[-_]\w+|mat-[a-z-]+|cdk-[a-z-]+|ui-id|el-id|downshift|pv_id|v|ngb-[a-z-]+)[-_]?\d`},
		Sign{Pattern: hash, MinPart: 8},
	)

	// DoubtfulID adds the ids that only may be generated. A finding is better named by one of them than by a
	// path, but a walk has to find its control again after a load, and so trusts none.
	DoubtfulID = slices.Concat(GeneratedID, compile(
		Sign{Pattern: `»|\d{4}|^(?:ember|radix|mui|headlessui|react-|ng-|mat-|cdk-|rc[-_]|el-id|v-)`, IgnoreCase: true},
		Sign{Pattern: `\d[a-z]+\d`, IgnoreCase: true, MinPart: 6},
	))

	// GeneratedClass recognises the hashes of CSS modules, emotion, styled-components and scoped styles.
	GeneratedClass = compile(
		Sign{Pattern: `^(?:css|sc|jsx|svelte|astro|emotion|ng|jss|makeStyles)-|^jss\d|^_.*\d|\d{5}|^[A-Z]\w*_\w+__[\w-]{5}$`},
		Sign{Pattern: hash, MinPart: 5},
	)
)

func compile(signs ...Sign) Signs {
	for i, sign := range signs {
		flags := ""
		if sign.IgnoreCase {
			flags = "(?i)"
		}
		signs[i].compiled = regexp.MustCompile(flags + sign.Pattern)
	}
	return signs
}

// Match reports whether a name shows one of the signs.
func (s Signs) Match(name string) bool {
	return slices.ContainsFunc(s, func(sign Sign) bool { return sign.match(name) })
}

func (s *Sign) match(name string) bool {
	if s.MinPart == 0 {
		return s.compiled.MatchString(name)
	}
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '-' || r == '_' }) {
		if len(part) >= s.MinPart && s.compiled.MatchString(part) {
			return true
		}
	}
	return false
}
