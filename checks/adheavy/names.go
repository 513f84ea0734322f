package adheavy

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

var (
	adWords = []string{
		"ad", "ads", "advert", "adverts", "advertisement", "advertisements", "advertising", "adslot", "adunit", "adbox", "adsbygoogle", "adsense", "sponsored",
	}
	adAttributes = []string{"data-ad-slot", "data-ad-client", "data-ad-unit", "data-ad-unit-path", "data-adunit", "data-google-query-id"}
	// adSizes are the IAB's and AdSense's fixed display units.
	adSizes = [][2]float64{
		{300, 250}, {336, 280}, {728, 90}, {970, 90}, {970, 250}, {300, 600}, {160, 600}, {120, 600}, {300, 1050},
		{320, 50}, {320, 100}, {300, 50}, {468, 60}, {250, 250}, {200, 200},
	}
	word = regexp.MustCompile(`[A-Z]*[a-z]+|[A-Z]+`)
	// hash matches a generated part of a name, in which "ad" turns up by chance.
	hash = regexp.MustCompile(`^(?:[0-9a-f]{6,}|\w*\d[a-zA-Z]+\d\w*|\d\w{4,})$`)
	size = regexp.MustCompile(`\d+x\d+$`)
)

func isAd(n replay.Node) bool {
	return n.Tag() != "html" && n.Tag() != "body" && (isNamedAd(n) || (n.Tag() == "iframe" && isAdFrame(n)))
}

func isNamedAd(n replay.Node) bool {
	for name, value := range n.Attrs() {
		if ((name == "id" || name == "class") && hasAdWord(value)) || (len(name) > len("data-ad") && slices.Contains(adAttributes, name)) {
			return true
		}
	}
	return false
}

func hasAdWord(names string) bool {
	if !mayStartAdWord(names) {
		return false
	}
	for part := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == '-' || r == '_' || r <= ' ' }) {
		if part = size.ReplaceAllString(part, ""); hash.MatchString(part) {
			continue
		}
		if slices.ContainsFunc(word.FindAllString(part, -1), func(w string) bool { return slices.Contains(adWords, strings.ToLower(w)) }) {
			return true
		}
	}
	return false
}

// mayStartAdWord spares the regular expressions "header", "shadow" and nearly every other name.
func mayStartAdWord(names string) bool {
	for i := 0; i+1 < len(names); i++ {
		startsWord := i == 0 || names[i] < 'a' || names[i-1] < 'a'
		if startsWord && ((names[i]|0x20 == 'a' && names[i+1]|0x20 == 'd') || (len(names)-i >= 7 && strings.EqualFold(names[i:i+7], "sponsor"))) {
			return true
		}
	}
	return false
}

func isAdFrame(n replay.Node) bool {
	const slackPx = 2
	width, height := float64(n.Box().ClientWidth), float64(n.Box().ClientHeight)
	return !analyze.SameSite(n.Attr("src"), n.Snapshot().URL) && slices.ContainsFunc(adSizes, func(size [2]float64) bool {
		return math.Abs(width-size[0]) <= slackPx && math.Abs(height-size[1]) <= slackPx
	})
}
