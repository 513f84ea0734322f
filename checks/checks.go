// Package checks lists the built-in checks. Each lives in a folder of its own.
package checks

import (
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/adheavy"
	"github.com/pagereel/pagereel/checks/clickblocked"
	"github.com/pagereel/pagereel/checks/controlunreachable"
	"github.com/pagereel/pagereel/checks/cspblocked"
	"github.com/pagereel/pagereel/checks/cssvarundefined"
	"github.com/pagereel/pagereel/checks/dialogcovered"
	"github.com/pagereel/pagereel/checks/focusobscured"
	"github.com/pagereel/pagereel/checks/fontfailed"
	"github.com/pagereel/pagereel/checks/iconfontfailed"
	"github.com/pagereel/pagereel/checks/imagebroken"
	"github.com/pagereel/pagereel/checks/imagecssbroken"
	"github.com/pagereel/pagereel/checks/imagedistorted"
	"github.com/pagereel/pagereel/checks/layoutshift"
	"github.com/pagereel/pagereel/checks/mediafailed"
	"github.com/pagereel/pagereel/checks/pageblank"
	"github.com/pagereel/pagereel/checks/pageoverflowx"
	"github.com/pagereel/pagereel/checks/pointereventsleak"
	"github.com/pagereel/pagereel/checks/requeststalled"
	"github.com/pagereel/pagereel/checks/scrolllockstuck"
	"github.com/pagereel/pagereel/checks/stylesheetfailed"
	"github.com/pagereel/pagereel/checks/textencoding"
	"github.com/pagereel/pagereel/checks/textinvisible"
	"github.com/pagereel/pagereel/checks/textplaceholder"
	"github.com/pagereel/pagereel/checks/texttemplateleak"
	"github.com/pagereel/pagereel/checks/textwarped"
	"github.com/pagereel/pagereel/checks/viewportmetamissing"
	"github.com/pagereel/pagereel/internal/suggest"
)

// All returns every built-in check, opt-in ones too, by name.
func All() []*analyze.Check {
	return []*analyze.Check{
		adheavy.Check,
		clickblocked.Check,
		controlunreachable.Check,
		cspblocked.Check,
		cssvarundefined.Check,
		dialogcovered.Check,
		focusobscured.Check,
		fontfailed.Check,
		iconfontfailed.Check,
		imagebroken.Check,
		imagecssbroken.Check,
		imagedistorted.Check,
		layoutshift.Check,
		mediafailed.Check,
		pageblank.Check,
		pageoverflowx.Check,
		pointereventsleak.Check,
		requeststalled.Check,
		scrolllockstuck.Check,
		stylesheetfailed.Check,
		textencoding.Check,
		textinvisible.Check,
		textplaceholder.Check,
		texttemplateleak.Check,
		textwarped.Check,
		viewportmetamissing.Check,
	}
}

// Select returns the named checks, or with no names those that are not opt-in.
// The name "default" stands for those, and "all" for every check.
func Select(names ...string) ([]*analyze.Check, error) {
	if len(names) == 0 {
		names = []string{"default"}
	}
	var known []string
	for _, check := range All() {
		known = append(known, check.Name)
	}
	for _, name := range names {
		if name != "all" && name != "default" && !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown check %q; %s", name, suggest.Hint(name, known))
		}
	}
	return slices.DeleteFunc(All(), func(check *analyze.Check) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			return name == check.Name || name == "all" || name == "default" && !check.OptIn
		})
	}), nil
}
