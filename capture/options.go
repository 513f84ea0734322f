package capture

import (
	"cmp"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/scan"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/defaults"
	"github.com/pagereel/pagereel/internal/recording/profile"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/recording/session"
	"github.com/pagereel/pagereel/internal/recording/steps"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/web/address"
)

// Step is one entry of a steps file; docs/scanning.md describes its fields.
type Step = steps.Step

// StorageState is the cookies and storage of a signed-in browser, as `pagereel login`
// saves them. encoding/json reads and writes that file.
type StorageState = session.State

// The parts of a StorageState.
type (
	// Cookie is one cookie, with the fields that Playwright and the DevTools protocol share.
	Cookie = session.Cookie
	// LocalStorage is the Items in one Origin's localStorage.
	LocalStorage = session.LocalStore
	// SessionStorage is the Items in one Origin's sessionStorage.
	SessionStorage = session.SessionStore
	// StorageItem is one stored Value and its Name.
	StorageItem = session.Item
)

// Options say how to record a page. The zero value is a default scan in desktop-light.
type Options struct {
	// ID and Target go into the manifest: a name for the capture, random by
	// default, and the page as the user named it, by default its URL.
	ID, Target string
	// Key names the page in place of its address, so that findings and comparisons go by it. It starts with "test:",
	// or with "story:" for the page of a Storybook story, which is then awaited and judged as a component.
	Key string
	// Profile is desktop-light, desktop-dark, phone-light, phone-dark or WIDTHxHEIGHT.
	Profile string
	// WaitFor is a selector that must be rendered before the page counts as loaded.
	WaitFor string
	// Steps run after the page settles and before the standard interactions.
	Steps []Step
	// Screens is how many screens are read from the top, besides the last; 5 by default.
	Screens int
	// Brief reads the page at rest and its screens, and skips the other standard interactions
	// and the watch of unanswered requests.
	Brief bool
	// Isolate lets the browser reach only the page's own host and port.
	Isolate bool
	// AlsoReach lists further origins that Isolate lets through.
	AlsoReach []string
	// SafeRequests names requests that only read, whatever their method, as "POST /api/search".
	// Any other write that the standard interactions cause is held back.
	SafeRequests []string
	// Headers are sent to the page's own origin only.
	Headers      map[string]string
	StorageState *StorageState
	// CSS is a stylesheet added after the page's own.
	CSS string
	// Styles are computed properties to record beside the standard ones, or "all".
	Styles []string
	// Redact lists selectors whose text and pixels are masked.
	Redact []string
	// SecretParams names query parameters to scrub beside the usual ones.
	SecretParams []string
	// RealTime waits for the page's timers instead of skipping to them.
	RealTime bool
	// CPUThrottle slows the page's processor by this factor. It implies RealTime.
	CPUThrottle float64
	// Timeout bounds the whole recording, the waits of Steps aside; 2 minutes by default.
	// A quarter of it bounds each command and the load.
	Timeout time.Duration
	// RequestWait is how long an unanswered fetch or XHR is watched: 16 s by default, and not at all if negative.
	RequestWait time.Duration
}

func (o Options) timeout() time.Duration { return cmp.Or(o.Timeout, defaults.Timeout) }

func (o Options) isStory() bool { return strings.HasPrefix(o.Key, address.StoryKey) }

// naming gives a scan's manifest its names.
func (o Options) naming(m Manifest, url string) Manifest {
	m.Kind, m.Target, m.URL = format.KindScan, cmp.Or(o.Target, url), address.WithKey(m.URL, o.Key)
	m.ID = cmp.Or(o.ID, strings.ToLower(rand.Text()[:16]))
	return m
}

func (o Options) forTab(url string) (tab.Options, error) {
	device, err := profile.Parse(cmp.Or(o.Profile, "desktop-light"))
	safe, badSafe := safety.ParseSafeRequests(o.SafeRequests)
	return tab.Options{
		Target: url, Profile: device, Isolate: o.Isolate, AlsoReach: o.AlsoReach, RealTime: o.RealTime, CPUThrottle: o.CPUThrottle,
		Headers: o.Headers, State: o.StorageState, CSS: o.CSS, Styles: o.Styles, Redact: o.Redact, SecretParams: o.SecretParams,
		SafeRequests: safe, Story: o.isStory(), CallTimeout: o.timeout() / 4,
	}, errors.Join(err, badSafe)
}

func (o Options) forScan() scan.Plan {
	return scan.Plan{
		WaitFor: o.WaitFor, Steps: o.Steps, Brief: o.Brief, Story: o.isStory(),
		Screens: cmp.Or(o.Screens, defaults.Screens), RequestWait: cmp.Or(o.RequestWait, defaults.RequestWait),
	}
}

func (o WalkOptions) forTab(settings WalkSettings) (tab.Options, error) {
	if err := settings.Validate(); err != nil {
		return tab.Options{}, err
	}
	options, err := Options{
		Profile: settings.Profile, Isolate: settings.Isolate, AlsoReach: settings.AllowOrigins, RealTime: settings.RealTime,
		Headers: o.Headers, Redact: o.Redact, SecretParams: o.SecretParams, SafeRequests: settings.SafeRequests,
	}.forTab(settings.BaseURL)
	if err == nil && settings.StorageState != "" {
		options.State, err = session.Load(settings.StorageState)
	}
	if faults, _ := walk.ParseFaults(settings.FailRequests); len(faults) > 0 {
		options.Fail = func(method, url string) int {
			for _, fault := range faults {
				if fault.Matches(method, url) {
					return cmp.Or(fault.Status, tab.Offline)
				}
			}
			return 0
		}
	}
	options.Scripts, options.Writes = []string{probe.WalkerScript(o.Redact)}, walk.PermissionOf(&settings)
	return options, err
}
