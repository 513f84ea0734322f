package pipeline

import (
	"net/url"

	"github.com/pagereel/pagereel/internal/targets"
	"github.com/pagereel/pagereel/replay"
)

// followLinks offers the frontier every link that the captures hold. The links
// come from the recordings, so those that scripts render count too.
func followLinks(frontier *targets.Frontier, wave []targets.Target, recorded []Recorded) error {
	for _, one := range recorded {
		capture, err := replay.Open(one.Dir)
		if err != nil {
			return err
		}
		for _, visit := range capture.Visits() {
			frontier.AddLinks(wave[one.Page], capture.Manifest.URL, linksOf(visit.Last()))
		}
	}
	return nil
}

func linksOf(s *replay.Snapshot) (links []*url.URL) {
	base, err := url.Parse(s.URL)
	if err != nil {
		return nil
	}
	for element := range s.Elements() {
		address, err := base.Parse(element.Attr("href"))
		switch {
		case err != nil || !element.HasAttr("href") || element.HasAttr("download"):
		case element.Tag() == "base":
			base = address
		case element.Tag() == "a" || element.Tag() == "area":
			links = append(links, address)
		}
	}
	return links
}
