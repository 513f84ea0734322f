package chrome

import (
	"github.com/chromedp/chromedp"
)

// flags leaves scrollbars on, since they are what makes 100vw overflow on a
// desktop. chromedp adds --no-sandbox itself, and only for root.
func flags(path, profileDir string, window bool) []chromedp.ExecAllocatorOption {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.UserDataDir(profileDir),
		// The browser's other temporary files then go when its profile does.
		chromedp.Env("TMPDIR=" + profileDir),
		chromedp.ModifyCmdFunc(ownProcessGroup),
		chromedp.Flag("headless", !window),
		// A screenshot from a new surface waits for one frame fewer.
		chromedp.Flag("enable-features", "NetworkServiceInProcess2,CDPScreenshotNewSurface"),
		// Frames stay in the page's process, where one snapshot holds them all.
		// A page kept for the back button would skip the load that a visit expects.
		chromedp.Flag("disable-features", "Translate,OptimizationHints,MediaRouter,AutofillServerCommunication,"+
			"NetworkTimeServiceQuerying,HttpsUpgrades,IsolateOrigins,IsolateSandboxedIframes,BackForwardCache,PaintHolding,"+
			"SpareRendererForSitePerProcess,RenderDocument"),
		chromedp.Flag("force-color-profile", "srgb"),
		// WebRTC would otherwise send UDP around the isolating proxy.
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("password-store", "basic"),
		// Pages see a mouse, which a machine with no display would not report.
		chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"),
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
		options = append(options, chromedp.Flag(name, true))
	}
	if !window {
		options = append(options,
			chromedp.Flag("disable-site-isolation-trials", true),
			chromedp.Flag("disable-gpu-compositing", true),
			chromedp.Flag("enable-unsafe-swiftshader", true))
	}
	return options
}
