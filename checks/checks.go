// Package checks lists the built-in checks. Each lives in a folder of its own.
package checks

import (
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/a11ycontrast"
	"github.com/pagereel/pagereel/checks/a11yfocusindicator"
	"github.com/pagereel/pagereel/checks/a11ytargetsize"
	"github.com/pagereel/pagereel/checks/adheavy"
	"github.com/pagereel/pagereel/checks/appcrashed"
	"github.com/pagereel/pagereel/checks/barhidescontrol"
	"github.com/pagereel/pagereel/checks/clickblocked"
	"github.com/pagereel/pagereel/checks/contentclipped"
	"github.com/pagereel/pagereel/checks/contentcollapsed"
	"github.com/pagereel/pagereel/checks/contenthidden"
	"github.com/pagereel/pagereel/checks/contentoverlap"
	"github.com/pagereel/pagereel/checks/contentspill"
	"github.com/pagereel/pagereel/checks/contentunreachable"
	"github.com/pagereel/pagereel/checks/controlcovered"
	"github.com/pagereel/pagereel/checks/controlunreachable"
	"github.com/pagereel/pagereel/checks/cspblocked"
	"github.com/pagereel/pagereel/checks/cssvarinvalid"
	"github.com/pagereel/pagereel/checks/cssvarundefined"
	"github.com/pagereel/pagereel/checks/dialogcovered"
	"github.com/pagereel/pagereel/checks/fieldinvisible"
	"github.com/pagereel/pagereel/checks/fieldvalueleak"
	"github.com/pagereel/pagereel/checks/focusobscured"
	"github.com/pagereel/pagereel/checks/fontfailed"
	"github.com/pagereel/pagereel/checks/iconfontfailed"
	"github.com/pagereel/pagereel/checks/iconinvisible"
	"github.com/pagereel/pagereel/checks/iconnameshown"
	"github.com/pagereel/pagereel/checks/iconoversized"
	"github.com/pagereel/pagereel/checks/imagebroken"
	"github.com/pagereel/pagereel/checks/imagecssbroken"
	"github.com/pagereel/pagereel/checks/imagedistorted"
	"github.com/pagereel/pagereel/checks/imagelazystuck"
	"github.com/pagereel/pagereel/checks/layoutshift"
	"github.com/pagereel/pagereel/checks/mediafailed"
	"github.com/pagereel/pagereel/checks/oddoneout"
	"github.com/pagereel/pagereel/checks/pageblank"
	"github.com/pagereel/pagereel/checks/pageoverflowx"
	"github.com/pagereel/pagereel/checks/paneltootall"
	"github.com/pagereel/pagereel/checks/pointereventsleak"
	"github.com/pagereel/pagereel/checks/popoverclipped"
	"github.com/pagereel/pagereel/checks/requeststalled"
	"github.com/pagereel/pagereel/checks/scrolllockstuck"
	"github.com/pagereel/pagereel/checks/storyfailed"
	"github.com/pagereel/pagereel/checks/stylesheetfailed"
	"github.com/pagereel/pagereel/checks/styleslost"
	"github.com/pagereel/pagereel/checks/taptargetswapped"
	"github.com/pagereel/pagereel/checks/textencoding"
	"github.com/pagereel/pagereel/checks/textinvisible"
	"github.com/pagereel/pagereel/checks/textplaceholder"
	"github.com/pagereel/pagereel/checks/textrawmarkdown"
	"github.com/pagereel/pagereel/checks/texttemplateleak"
	"github.com/pagereel/pagereel/checks/textwarped"
	"github.com/pagereel/pagereel/checks/thememismatch"
	"github.com/pagereel/pagereel/checks/utilityclassmissing"
	"github.com/pagereel/pagereel/checks/viewportmetamissing"
	"github.com/pagereel/pagereel/internal/base/suggest"
)

// All returns every built-in check, opt-in ones too, by name.
func All() []*analyze.Check {
	return []*analyze.Check{
		a11ycontrast.Check,
		a11yfocusindicator.Check,
		a11ytargetsize.Check,
		adheavy.Check,
		appcrashed.Check,
		barhidescontrol.Check,
		clickblocked.Check,
		contentclipped.Check,
		contentcollapsed.Check,
		contenthidden.Check,
		contentoverlap.Check,
		contentspill.Check,
		contentunreachable.Check,
		controlcovered.Check,
		controlunreachable.Check,
		cspblocked.Check,
		cssvarinvalid.Check,
		cssvarundefined.Check,
		dialogcovered.Check,
		fieldinvisible.Check,
		fieldvalueleak.Check,
		focusobscured.Check,
		fontfailed.Check,
		iconfontfailed.Check,
		iconinvisible.Check,
		iconnameshown.Check,
		iconoversized.Check,
		imagebroken.Check,
		imagecssbroken.Check,
		imagedistorted.Check,
		imagelazystuck.Check,
		layoutshift.Check,
		mediafailed.Check,
		oddoneout.Check,
		pageblank.Check,
		pageoverflowx.Check,
		paneltootall.Check,
		pointereventsleak.Check,
		popoverclipped.Check,
		requeststalled.Check,
		scrolllockstuck.Check,
		storyfailed.Check,
		stylesheetfailed.Check,
		styleslost.Check,
		taptargetswapped.Check,
		textencoding.Check,
		textinvisible.Check,
		textplaceholder.Check,
		textrawmarkdown.Check,
		texttemplateleak.Check,
		textwarped.Check,
		thememismatch.Check,
		utilityclassmissing.Check,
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
			return name == check.Name || name == "all" || (name == "default" && !check.OptIn)
		})
	}), nil
}
