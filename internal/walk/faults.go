package walk

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
)

// Fault makes matching requests fail.
type Fault struct {
	// Status is the answer to give, or 0 to drop the request.
	Status  int
	pattern safety.Pattern
}

var faultSyntax = regexp.MustCompile(`(?s)^(.*?)(?:@(\w*))?$`)

// ParseFaults reads rules of the form "[METHOD,… ]PATTERN[@STATUS|@offline]".
func ParseFaults(rules []string) ([]Fault, error) {
	var faults []Fault
	for _, rule := range rules {
		parts := faultSyntax.FindStringSubmatch(strings.TrimSpace(rule))
		pattern, ok := safety.ParsePattern(parts[1])
		if !ok {
			return nil, fmt.Errorf(`--fail-requests %q: write a rule such as "/api/*", "POST,PUT /api/*@503" or "/api/*@offline"`, rule)
		}
		fault := Fault{Status: 500, pattern: pattern}
		if strings.EqualFold(parts[2], "offline") {
			fault.Status = 0
		} else if parts[2] != "" {
			if fault.Status, _ = strconv.Atoi(parts[2]); fault.Status < 400 || fault.Status > 599 {
				return nil, fmt.Errorf("--fail-requests %q: after @ comes a status from 400 to 599, or offline", rule)
			}
		}
		faults = append(faults, fault)
	}
	return faults, nil
}

// Matches reports whether the fault applies to a request.
func (f Fault) Matches(method, address string) bool { return f.pattern.MatchesPart(method, address) }
