package analyze

import (
	"maps"
	"slices"

	"github.com/pagereel/pagereel/replay"
)

// yield drops the faults that another check says better, so that one cause is one finding.
func (p *Pass) yield() {
	for _, other := range p.check.YieldsTo {
		if len(p.faults) == 0 {
			return
		}
		theirs := p.faultsOf(other)
		p.faults = slices.DeleteFunc(p.faults, func(own Fault) bool {
			return slices.ContainsFunc(theirs, func(fault Fault) bool { return sharesElements(own, fault) })
		})
	}
}

// Finds reports whether another check has a fault in this visit, whether or not that one is run.
func (p *Pass) Finds(other *Check) bool { return len(p.faultsOf(other)) > 0 }

// FindsAt reports whether another check has a fault on, in or around an element.
func (p *Pass) FindsAt(other *Check, n replay.Node) bool {
	return slices.ContainsFunc(p.faultsOf(other), func(fault Fault) bool { return sharesElements(Fault{Node: n}, fault) })
}

type faultsKey struct{ check *Check }

// keepFaults returns a check's faults in this visit, before any yields. Only the first call runs find.
func (p *Pass) keepFaults(check *Check, find func() []Fault) []Fault {
	return Derive(p, p.Visit.Snapshots[0], faultsKey{check}, find)
}

func (p *Pass) faultsOf(other *Check) []Fault {
	if missingEvidence(other, p.Capture) != "" {
		return nil
	}
	return p.keepFaults(other, func() []Fault { return p.runRival(other) })
}

func (p *Pass) runRival(other *Check) []Fault {
	rival := &Pass{Capture: p.Capture, Visit: p.Visit, check: other, settings: map[string]float64{}, facts: p.facts}
	for _, setting := range other.Settings {
		rival.settings[other.Name+"."+setting.Name] = setting.Default
	}
	maps.Copy(rival.settings, p.settings)
	rival.run()
	return rival.faults
}

// sharesElements reports whether an element of one fault is, holds or lies in an element of the other.
func sharesElements(own, theirs Fault) bool {
	for _, a := range append([]replay.Node{own.Node}, own.Others...) {
		for _, b := range append([]replay.Node{theirs.Node}, theirs.Others...) {
			if b.Tag() != "html" && b.Tag() != "body" && (a.Contains(b) || b.Contains(a)) {
				return true
			}
		}
	}
	return false
}
