package walk

import (
	"cmp"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Load is how the entry page arrived.
type Load struct {
	// Errors are the faults that make the page unhealthy.
	Errors           []string `json:"errors"`
	ConsoleErrors    []string `json:"consoleErrors"`
	HTTPErrors       []string `json:"httpErrors"`
	InjectedFailures []string `json:"injectedFailures,omitempty"`
	InteractiveFound int      `json:"interactiveFound"`
	LikelyAuthWall   bool     `json:"likelyAuthWall"`
}

// Healthy reports whether the entry page loaded without a fault and offers something to walk.
func (l Load) Healthy() bool { return len(l.Errors) == 0 && l.InteractiveFound > 0 }

// Load judges the entry page.
func (r *Recording) Load() Load {
	step := r.Steps[0]
	if len(r.Steps) > 1 && r.Steps[1].Kind == StepIdle {
		step.LastAction = r.Steps[1].LastAction
	}
	s := r.signalsOf(&step, noise{})
	errs := unique(s.faults, s.exceptions)
	if len(s.injected) > 0 {
		// A walk that breaks requests on purpose must not condemn the page for what follows.
		errs = unique(s.faults)
	}
	load := Load{
		Errors:           errs,
		ConsoleErrors:    unique(s.exceptions, s.consoleErrors),
		HTTPErrors:       unique(s.faults, s.refusals),
		InjectedFailures: s.injected,
		InteractiveFound: len(r.Views[step.After].Controls),
		LikelyAuthWall:   r.sentAway() || r.isLogin(step.After) && !r.signedIn(),
	}
	page, _, _ := strings.Cut(r.Views[step.After].URL, "#")
	for _, refusal := range unique(s.refusals) {
		if load.InteractiveFound == 0 || strings.HasSuffix(refusal, " GET "+page) {
			load.Errors = append(load.Errors, refusal)
		}
	}
	return load
}

func unique(lists ...[]string) []string {
	all := []string{}
	for _, line := range slices.Concat(lists...) {
		if !slices.Contains(all, line) {
			all = append(all, line)
		}
	}
	return all
}

// sentAway reports whether the entry page handed its visitor to another site, as single sign-on does.
func (r *Recording) sentAway() bool {
	site := func(address string) string {
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback() {
			return ""
		}
		domain, _ := publicsuffix.EffectiveTLDPlusOne(u.Hostname())
		return cmp.Or(domain, u.Hostname())
	}
	return site(r.Settings.BaseURL) != site(r.Views[r.Steps[0].After].URL)
}

var signIn = regexp.MustCompile(`\b(sign ?in|log ?in|log ?on|authenticate|unlock)\b`)

func (r *Recording) isLogin(view int32) bool {
	controls := r.ControlsOf(view)
	passwords := filter(controls, func(c *Control) bool { return c.Type == "password" })
	fields := filter(controls, (*Control).IsText)
	buttons := filter(controls, func(c *Control) bool { return c.Role == "button" })
	announced := signIn.MatchString(plainWords(strings.Join(r.Views[view].Headings, " ")))
	offered := slices.ContainsFunc(buttons, func(c *Control) bool { return signIn.MatchString(plainWords(c.Name)) })
	// A page with more controls than this is an app with a sign-in box on it, unless its heading says otherwise.
	const bare, small, large = 6, 12, 30
	switch {
	case len(passwords) == 1 && len(fields) <= 3:
		return announced && len(controls) <= large || offered && len(controls) <= small ||
			len(controls) <= bare && !strings.Contains(passwords[0].Hints, "new-password") && len(buttons) <= 2 && len(fields) == 2
	case len(passwords) == 0 && len(fields) <= 1:
		// The address is asked for first, or another site does the asking.
		return announced && len(controls) <= bare && (offered || len(fields) == 1)
	}
	return false
}

// signedIn reports whether a declared value took the walk past the entry page's form.
func (r *Recording) signedIn() bool {
	return slices.ContainsFunc(r.Steps, func(step Step) bool {
		return step.Done() && !r.isLogin(step.After) &&
			slices.ContainsFunc(step.Fields, func(id int32) bool { return r.Controls[id].Declared != None })
	})
}
