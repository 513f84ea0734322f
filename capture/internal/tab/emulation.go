package tab

import (
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"golang.org/x/text/language"
)

// The language and the time zone are pinned, so that two machines record the same page.
const (
	defaultLanguage = "en-US"
	timeZone        = "UTC"
)

func (t *Tab) emulation() []task {
	p, scheme := t.options.Profile, "light"
	if p.Dark {
		scheme = "dark"
	}
	width, height := int64(p.Width), int64(p.Height)
	tasks := []task{
		command(emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
			Width: width, Height: height, ScreenWidth: width, ScreenHeight: height, DeviceScaleFactor: float64(max(1, p.PixelRatio)), Mobile: p.Mobile,
		}),
		command(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}),
		command(emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
		command(emulation.SetUserAgentOverride, t.userAgent()),
		command(emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: t.language()}),
		command(emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: timeZone}),
	}
	if p.Mobile {
		tasks = append(tasks, command(emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5}))
	}
	if t.options.CPUThrottle > 1 {
		tasks = append(tasks, command(emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: t.options.CPUThrottle}))
	}
	return tasks
}

// userAgent does not say "headless", since sites serve some other page, or none, to such a browser.
func (t *Tab) userAgent() emulation.SetUserAgentOverrideParams {
	_, release, _ := strings.Cut(t.manifest.Browser, "/")
	major, _, _ := strings.Cut(release, ".")
	system, safari := "X11; Linux x86_64", "Safari"
	hints := &emulation.UserAgentMetadata{
		Brands:          []*emulation.UserAgentBrandVersion{{Brand: "Chromium", Version: major}},
		FullVersionList: []*emulation.UserAgentBrandVersion{{Brand: "Chromium", Version: release}},
		Platform:        "Linux", Architecture: "x86",
	}
	if t.options.Profile.Mobile {
		system, safari = "Linux; Android 10; K", "Mobile Safari"
		hints.Mobile, hints.Platform, hints.PlatformVersion, hints.Architecture = true, "Android", "10.0.0", ""
	}
	return emulation.SetUserAgentOverrideParams{
		UserAgent:      "Mozilla/5.0 (" + system + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + release + " " + safari + "/537.36 pagereel",
		AcceptLanguage: t.language(), UserAgentMetadata: hints,
	}
}

// language is the first of an Accept-Language header that the user gave, so that scripts and server agree.
func (t *Tab) language() string {
	for name, value := range t.options.Headers {
		if !strings.EqualFold(name, "Accept-Language") {
			continue
		}
		if tags, _, _ := language.ParseAcceptLanguage(value); len(tags) > 0 {
			return tags[0].String()
		}
	}
	return defaultLanguage
}

// Touches reports whether the profile has a touch screen.
func (t *Tab) Touches() bool { return t.options.Profile.Mobile }
