package walk

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Fault makes matching requests fail.
type Fault struct {
	// Status is the answer to give, or 0 to drop the request.
	Status  int
	methods []string
	pattern *regexp.Regexp
}

var faultSyntax = regexp.MustCompile(`^(?:([A-Za-z]+(?:\s*,\s*[A-Za-z]+)*)\s+)?(\S+?)(?:@(\w*))?$`)

// ParseFaults reads rules of the form "[METHOD,… ]PATTERN[@STATUS|@offline]".
func ParseFaults(rules []string) ([]Fault, error) {
	var faults []Fault
	for _, rule := range rules {
		parts := faultSyntax.FindStringSubmatch(strings.TrimSpace(rule))
		if parts == nil {
			return nil, fmt.Errorf(`--fail-requests %q: write a rule such as "/api/*", "POST,PUT /api/*@503" or "/api/*@offline"`, rule)
		}
		fault := Fault{Status: 500, methods: strings.Fields(strings.ToUpper(strings.ReplaceAll(parts[1], ",", " ")))}
		if strings.EqualFold(parts[3], "offline") {
			fault.Status = 0
		} else if parts[3] != "" {
			if fault.Status, _ = strconv.Atoi(parts[3]); fault.Status < 400 || fault.Status > 599 {
				return nil, fmt.Errorf("--fail-requests %q: after @ comes a status from 400 to 599, or offline", rule)
			}
		}
		glob := parts[2]
		if !strings.Contains(glob, "://") && !strings.ContainsAny(glob[:1], "/*") {
			glob = "/" + glob
		}
		fault.pattern = regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(glob), `\*`, ".*") + "$")
		faults = append(faults, fault)
	}
	return faults, nil
}

// Matches reports whether the fault applies to a request.
func (f Fault) Matches(method, address string) bool {
	u, err := url.Parse(address)
	if err != nil || len(f.methods) > 0 && !slices.Contains(f.methods, method) {
		return false
	}
	return slices.ContainsFunc([]string{u.Path, u.RequestURI(), u.Scheme + "://" + u.Host + u.Path, address}, f.pattern.MatchString)
}
