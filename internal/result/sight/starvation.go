package sight

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/address"
	"github.com/pagereel/pagereel/internal/web/screen"
	"github.com/pagereel/pagereel/replay"
)

// starvation says how isolation, or a host out of reach, kept the visit from showing its content, or is "".
func starvation(p *analyze.Pass) string {
	last := p.Snapshots[len(p.Snapshots)-1]
	if frame := blockedFrame(p, last); frame != nil {
		return fmt.Sprintf("%s shows an empty frame, since --isolate blocked it; %s", pathOf(last.URL), address.AllowAdvice(frame.URL))
	}
	blocked := screen.Needs(p, func(r replay.Resource) bool { return r.Tool == replay.ToolBlocked })
	missing := append(screen.OutOfReach(p), blocked...)
	if len(missing) == 0 || len(screen.LostScripts(p)) > 0 {
		return ""
	}
	sign := want(screen.Read(p, last), slices.ContainsFunc(missing, screen.IsData))
	switch {
	case sign == "":
		return ""
	case len(blocked) == 0:
		return fmt.Sprintf("%s shows %s, since %s could not be reached (%s); run where it can be", pathOf(last.URL), sign, missing[0].URL, missing[0].Failure)
	}
	var addresses []string
	for _, r := range blocked {
		addresses = append(addresses, r.URL)
	}
	return fmt.Sprintf("%s shows %s, since --isolate blocked what it needs; %s", pathOf(last.URL), sign, address.AllowAdvice(addresses...))
}

var (
	unbound = regexp.MustCompile(`\{\{[^{}]+\}\}`)
	// noData matches what stands where data would.
	noData = regexp.MustCompile(`(?i)^(no|0) \w+( \w+){0,3}\.?$|^nothing (here|to show)|(^|: ?)(—|–|--|…|n/a)$|\b(undefined|NaN)\b|unavailable|offline|disconnected|failed|error`)
)

// want says what shows that the page went without something, or is "" for a page that rendered.
func want(shown *screen.Screen, dataBlocked bool) string {
	const fewWords = 60
	says := func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(shown.Texts, func(t screen.Text) bool { return !t.Code && pattern.MatchString(t.Text) })
	}
	apology, _ := shown.Apology()
	switch bare := shown.Words == 0 && shown.Offers == 0; {
	case apology.Block.Exists() && shown.Words <= fewWords:
		return "an error"
	case says(unbound) && shown.Words <= fewWords:
		return "its raw template"
	case !shown.Thin() || shown.Dialog:
		return ""
	case shown.Loader().Exists() && (dataBlocked || shown.Words == 0 || screen.InRoot(shown.Loader())):
		return "only a loader"
	case !shown.Drawn, shown.Root.Exists(), bare && (shown.List.Exists() || shown.Slot.Exists() || len(shown.Texts) == 0):
		return "no content"
	case dataBlocked && (says(noData) || (shown.Words == 0 && shown.List.Exists())):
		return "no data"
	}
	return ""
}

// blockedFrame returns the blocked request of a frame that was to be the page's content, or nil.
func blockedFrame(p *analyze.Pass, s *replay.Snapshot) *replay.Resource {
	base, err := url.Parse(s.URL)
	isBlocked := func(r replay.Resource) bool { return r.Type == "document" && r.Tool == replay.ToolBlocked }
	if err != nil || !slices.ContainsFunc(p.Requests(), isBlocked) {
		return nil
	}
	const share = 0.7
	for n := range s.Elements() {
		if n.Tag() != "iframe" || !p.Seen(n) || p.Shown(n).Area() < share*s.Viewport().Area() {
			continue
		}
		if source, err := base.Parse(n.Attr("src")); err == nil {
			if r := p.Response(source.String()); r != nil && isBlocked(*r) {
				return r
			}
		}
	}
	return nil
}

func pathOf(page string) string {
	u, err := url.Parse(page)
	if err != nil {
		return page
	}
	if route, _, _ := strings.Cut(u.Fragment, "?"); strings.HasPrefix(route, "/") {
		return u.Path + "#" + route
	}
	return "/" + strings.TrimPrefix(u.Path, "/")
}
