package analyze

import (
	"cmp"
	"fmt"

	"github.com/pagereel/pagereel/replay"
)

// Pass is one check's look at one visit.
type Pass struct {
	Capture *replay.Capture
	Visit   *replay.Visit
	// Snapshots are those of the visit, less any taken under a page condition
	// that the check abstains on. There is at least one.
	Snapshots []*replay.Snapshot

	check    *Check
	settings map[string]float64
	*facts

	faults []Fault
	// verdicts holds "" for each judged node, and else why it was not judged.
	verdicts    map[int32]string
	pageReasons map[string]bool
	// undecided holds the nodes abstained on in the snapshot that Watch is at.
	undecided []replay.Node
}

// Inspect returns a Pass for reading a visit outside any check. ignore is as in Config.
func Inspect(visit *replay.Visit, ignore []string) (*Pass, error) {
	list, err := parseIgnore(ignore)
	if err != nil {
		return nil, err
	}
	p := &Pass{Capture: visit.Capture(), Visit: visit, Snapshots: visit.Snapshots, facts: newFacts(visit.Capture(), list)}
	p.enter(visit)
	return p, nil
}

// Err is the first failure to read a part of the capture, such as its rules.
func (p *Pass) Err() error { return p.err }

// Fault is what a check reports. The runner names its elements and folds like
// faults into one Finding.
type Fault struct {
	// Node is the element at fault; the zero Node for the page as a whole.
	// Others are further elements of the same fault.
	Node   replay.Node
	Others []replay.Node
	// Snapshot is where the fault was seen. It defaults to Node's.
	Snapshot *replay.Snapshot
	// Key tells apart faults of one element, such as by reason. It goes into the
	// finding's id, so it must hold no measured value, host or port.
	Key string
	// PerPage folds all faults of one Key, whatever their elements.
	PerPage bool
	// AnyRow also folds the faults of elements whose names differ only in a number, such as #row-1 and #row-2.
	AnyRow bool
	// URL is the resource at fault, if any, for the ignore list.
	URL string

	Severity Severity
	// Harm orders faults of one severity, in any unit. The worst speaks for those that fold with it.
	Harm     float64
	Message  string
	Measured map[string]any
	// Threshold comes from Pass.Threshold.
	Threshold *Threshold
	// Suggestion's Selector defaults to one for the faulty elements.
	Suggestion Suggestion
	// State is "hover" or "focus"; empty means at rest. Basis defaults to "measured".
	State, Basis string

	// Properties are the CSS properties involved, shorthands too, from which the
	// likely source rule is found. Rule names it outright.
	Properties []string
	Rule       *replay.Rule
	// HoldMS, when set, replaces the time that Pass.Watch waits for this fault.
	HoldMS float64
}

func (p *Pass) run() {
	p.verdicts, p.pageReasons = map[int32]string{}, map[string]bool{}
	var reason string
	for _, s := range p.Visit.Snapshots {
		if why := p.conditionReason(s, p.check.AbstainsWhen); why != "" {
			reason = why
		} else {
			p.Snapshots = append(p.Snapshots, s)
		}
	}
	if reason != "" {
		p.pageReasons[reason] = true
	}
	if len(p.Snapshots) == 0 {
		return
	}
	for _, kind := range p.check.Needs {
		if p.Capture.Status(kind) == replay.Truncated {
			p.pageReasons[string(kind)+"-truncated"] = true
		}
	}
	p.check.Run(p)
}

// Value returns the configured value of one of the check's settings.
func (p *Pass) Value(setting Setting) float64 {
	value, declared := p.settings[p.check.Name+"."+setting.Name]
	if !declared {
		panic(fmt.Sprintf("setting %q is not among the Settings of %s", setting.Name, p.check.Name))
	}
	return value
}

// Threshold describes a setting for a Fault.
func (p *Pass) Threshold(setting Setting) *Threshold {
	t := &Threshold{Value: p.Value(setting), Unit: setting.Unit, Source: "configured", Setting: p.check.Name + "." + setting.Name}
	if t.Value == setting.Default {
		t.Source = cmp.Or(setting.Source, "default")
	}
	return t
}

// Judged counts n as decided, either way. The zero Node stands for the page.
func (p *Pass) Judged(n replay.Node) { p.verdicts[n.ID()] = "" }

// Abstain counts n as undecided, unless it is judged in another snapshot. The
// reason is a stable code, such as "background-image". The zero Node stands for the page.
func (p *Pass) Abstain(n replay.Node, reason string) {
	p.undecided = append(p.undecided, n)
	if _, seen := p.verdicts[n.ID()]; !seen {
		p.verdicts[n.ID()] = reason
	}
}

// Report files a fault at once, unless its element or URL is ignored. For a
// fault that must last, use Watch.
func (p *Pass) Report(fault Fault) {
	fault.Snapshot = cmp.Or(fault.Snapshot, fault.Node.Snapshot(), p.Snapshots[0])
	if p.Ignored(fault.Node) || p.IgnoredURL(fault.URL) || p.IgnoredURL(fault.Snapshot.URL) {
		return
	}
	p.Judged(fault.Node)
	p.faults = append(p.faults, fault)
}

// Cascade returns a snapshot's stylesheets and rule matches. If they cannot be
// read, it is empty and the whole analysis fails with the cause.
func (p *Pass) Cascade(s *replay.Snapshot) replay.Cascade {
	cascade, cached := p.cascades[s.RulesFrom]
	if !cached {
		var err error
		cascade, err = s.Cascade()
		p.cascades[s.RulesFrom], p.err = cascade, cmp.Or(p.err, err)
	}
	return cascade
}
