package walk

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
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
	// TurnedAway is true when that sign-in page stood in for the page that was asked for.
	TurnedAway bool `json:"turnedAway,omitempty"`
	// Starved says how isolation kept a state from showing its content, if it did.
	Starved string `json:"starved,omitempty"`
	// UnmatchedFaults lists the rules of --fail-requests that broke no request.
	UnmatchedFaults []string `json:"unmatchedFaults,omitempty"`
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
		LikelyAuthWall:   r.sentAway() || (r.entryPage().Is() && !r.signedIn()),
	}
	load.TurnedAway = load.LikelyAuthWall && !r.askedForSignIn()
	if !load.LikelyAuthWall && r.refusedEntry(&step) {
		load.LikelyAuthWall, load.TurnedAway = true, true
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

// UnmatchedFaults returns the rules of --fail-requests that broke no request.
func (r *Recording) UnmatchedFaults() []string {
	return filter(r.Settings.FailRequests, func(rule string) bool {
		faults, err := ParseFaults([]string{rule})
		return err != nil || !slices.ContainsFunc(r.Resources, func(request format.Resource) bool {
			return request.Tool == format.ToolInjected && faults[0].Matches(request.Method, request.URL)
		})
	})
}
