// Package analyze runs checks over a capture. It holds what checks share:
// visibility, backgrounds, persistence, selectors and folding.
//
// One capture and one configuration give the same findings in the same order,
// with no browser, network or clock.
package analyze

import "github.com/pagereel/pagereel/replay"

// Check is one kind of fault, and how to find it.
type Check struct {
	// Name is the kind of its findings, such as "image-broken".
	Name string
	// Summary is one line, and Doc is Markdown: what is reported, and what is not.
	Summary, Doc string
	// Needs lists the evidence, and Styles the computed properties, without
	// which the check is not run and its status is NoEvidence.
	Needs  []replay.Evidence
	Styles []string
	// AbstainsWhen names the page conditions under which it cannot judge.
	AbstainsWhen Condition
	Settings     []Setting
	// YieldsTo lists checks that say it better. A fault on or in an element that one of them reports is dropped, whether or not that one is run.
	YieldsTo []*Check
	// OptIn keeps the check out of a run that does not name it.
	OptIn bool
	// Run judges one visit. It may be called from several goroutines at once.
	Run func(*Pass)
}

// Setting is a threshold that a Config can change, as "check-name.setting-name".
type Setting struct {
	Name    string  `json:"name"`
	Default float64 `json:"default"`
	Unit    string  `json:"unit"`
	// Doc says what the value decides, and Source where the default comes from.
	Doc    string `json:"doc"`
	Source string `json:"source,omitempty"`
}

// Hold declares a check's "hold" setting: how long a fault must last, on the
// page's clock, before Pass.Watch reports it.
func Hold(ms float64) Setting {
	return Setting{Name: "hold", Default: ms, Unit: "ms", Doc: "How long the fault must last."}
}

// Config is what a user may change between recording and analysis.
type Config struct {
	// Settings is keyed by "check-name.setting-name".
	Settings map[string]float64 `json:"settings,omitempty"`
	// Ignore lists CSS selectors, hosts, and path or URL prefixes.
	Ignore []string `json:"ignore,omitempty"`
}
