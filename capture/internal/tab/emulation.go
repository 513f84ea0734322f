package tab

import "strings"

func (t *Tab) emulation() []command {
	p, scheme := t.options.Profile, "light"
	if p.Dark {
		scheme = "dark"
	}
	// Sites serve some other page, or none, to a browser that calls itself headless.
	_, release, _ := strings.Cut(t.manifest.Browser, "/")
	agent := "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + release + " Safari/537.36 pagereel"
	if p.Mobile {
		agent = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + release + " Mobile Safari/537.36 pagereel"
	}
	commands := []command{
		{"Emulation.setDeviceMetricsOverride", params{
			"width": p.Width, "height": p.Height, "screenWidth": p.Width, "screenHeight": p.Height, "deviceScaleFactor": 1, "mobile": p.Mobile,
		}},
		{"Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": scheme}}}},
		{"Emulation.setFocusEmulationEnabled", params{"enabled": true}},
		{"Emulation.setUserAgentOverride", params{"userAgent": agent}},
	}
	if p.Mobile {
		commands = append(commands, command{"Emulation.setTouchEmulationEnabled", params{"enabled": true, "maxTouchPoints": 5}})
	}
	if t.options.CPUThrottle > 1 {
		commands = append(commands, command{"Emulation.setCPUThrottlingRate", params{"rate": t.options.CPUThrottle}})
	}
	return commands
}
