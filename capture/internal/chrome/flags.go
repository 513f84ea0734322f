package chrome

import "os"

// flags leaves scrollbars on, since they are what makes 100vw overflow on a desktop.
func flags(profileDir string, window bool) []string {
	options := []string{
		"--remote-debugging-pipe",
		"--user-data-dir=" + profileDir,
		// A screenshot from a new surface waits for one frame fewer.
		"--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
		// Frames stay in the page's process, where one snapshot holds them all.
		// A page kept for the back button would skip the load that a visit expects.
		"--disable-features=Translate,OptimizationHints,MediaRouter,AutofillServerCommunication," +
			"NetworkTimeServiceQuerying,HttpsUpgrades,IsolateOrigins,IsolateSandboxedIframes,BackForwardCache,PaintHolding," +
			"SpareRendererForSitePerProcess,RenderDocument",
		"--force-color-profile=srgb",
		// WebRTC would otherwise send UDP around the isolating proxy.
		"--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
		"--webrtc-ip-handling-policy=disable_non_proxied_udp",
		"--password-store=basic",
		// Pages see a mouse, which a machine with no display would not report.
		"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
	}
	for _, name := range []string{
		"no-first-run", "no-default-browser-check", "use-mock-keychain", "mute-audio", "no-pings",
		"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic",
		"disable-default-apps", "disable-extensions", "disable-breakpad", "disable-domain-reliability",
		"disable-client-side-phishing-detection", "metrics-recording-only", "disable-dev-shm-usage",
		"disable-background-timer-throttling", "disable-backgrounding-occluded-windows", "disable-renderer-backgrounding",
		"disable-hang-monitor", "disable-popup-blocking", "disable-prompt-on-repost", "disable-ipc-flooding-protection",
		"disable-smooth-scrolling", "allow-pre-commit-input",
	} {
		options = append(options, "--"+name)
	}
	if !window {
		options = append(options, "--headless", "--disable-site-isolation-trials", "--disable-gpu-compositing", "--enable-unsafe-swiftshader")
	}
	if os.Getuid() == 0 {
		// Chromium refuses to run as root with its sandbox on.
		options = append(options, "--no-sandbox")
	}
	return append(options, "about:blank")
}
