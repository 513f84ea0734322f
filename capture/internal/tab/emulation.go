package tab

import (
	"strings"

	"golang.org/x/text/language"
)

// The language and the time zone are pinned, so that two machines record the same page.
const (
	defaultLanguage = "en-US"
	timeZone        = "UTC"
)

func (t *Tab) emulation() []command {
	p, scheme := t.options.Profile, "light"
	if p.Dark {
		scheme = "dark"
	}
	commands := []command{
		{"Emulation.setDeviceMetricsOverride", params{
			"width": p.Width, "height": p.Height, "screenWidth": p.Width, "screenHeight": p.Height, "deviceScaleFactor": max(1, p.PixelRatio), "mobile": p.Mobile,
		}},
		{"Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": scheme}}}},
		{"Emulation.setFocusEmulationEnabled", params{"enabled": true}},
		{"Emulation.setUserAgentOverride", t.userAgent()},
		{"Emulation.setLocaleOverride", params{"locale": t.language()}},
		{"Emulation.setTimezoneOverride", params{"timezoneId": timeZone}},
	}
	if p.Mobile {
		commands = append(commands, command{"Emulation.setTouchEmulationEnabled", params{"enabled": true, "maxTouchPoints": 5}})
	}
	if t.options.CPUThrottle > 1 {
		commands = append(commands, command{"Emulation.setCPUThrottlingRate", params{"rate": t.options.CPUThrottle}})
	}
	return commands
}

// userAgent does not say "headless", since sites serve some other page, or none, to such a browser.
func (t *Tab) userAgent() params {
	_, release, _ := strings.Cut(t.manifest.Browser, "/")
	major, _, _ := strings.Cut(release, ".")
	system, safari := "X11; Linux x86_64", "Safari"
	hints := params{
		"brands": []params{{"brand": "Chromium", "version": major}}, "fullVersionList": []params{{"brand": "Chromium", "version": release}},
		"mobile": false, "platform": "Linux", "platformVersion": "", "architecture": "x86", "model": "",
	}
	if t.options.Profile.Mobile {
		system, safari = "Linux; Android 10; K", "Mobile Safari"
		hints["mobile"], hints["platform"], hints["platformVersion"], hints["architecture"] = true, "Android", "10.0.0", ""
	}
	return params{
		"userAgent":      "Mozilla/5.0 (" + system + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + release + " " + safari + "/537.36 pagereel",
		"acceptLanguage": t.language(), "userAgentMetadata": hints,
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
