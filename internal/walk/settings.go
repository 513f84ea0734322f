package walk

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Settings say how an app is walked. They are stored with the walk, under clickgraph's names.
type Settings struct {
	BaseURL        string `json:"baseUrl"`
	MaxStates      int    `json:"maxStates"`
	MaxActions     int    `json:"maxActions"`
	MaxDepth       int    `json:"maxDepth"`
	SettleMS       int    `json:"settleMs"`
	AllowDangerous bool   `json:"allowDangerous"`
	FastReentry    bool   `json:"fastReentry"`
	FillForms      bool   `json:"fillForms"`
	// Dangerous holds the user's own patterns for controls that must not be clicked.
	Dangerous      []string `json:"dangerous,omitempty"`
	Fields         []Field  `json:"fields"`
	FailRequests   []string `json:"failRequests,omitempty"`
	ExpectedRoutes []string `json:"expectedRoutes"`
	RoutesFile     string   `json:"expectedRoutesFile,omitempty"`
	// MinCoverage is the share of controls that must be walked, from 0 to 1.
	MinCoverage  float64 `json:"minCoverage,omitempty"`
	StorageState string  `json:"storageState,omitempty"`
	Pre          string  `json:"pre,omitempty"`
	Profile      string  `json:"profile,omitempty"`
	Isolate      bool    `json:"isolate,omitempty"`
	RealTime     bool    `json:"realTime,omitempty"`
}

// Defaults returns the settings of a walk with no flags.
func Defaults() Settings {
	return Settings{MaxStates: 40, MaxActions: 200, MaxDepth: 4, SettleMS: 250, FastReentry: true, Profile: "desktop-light"}
}

// Validate reports the settings that no walk can run with.
func (s *Settings) Validate() error {
	var problems []error
	atLeast := func(flag string, value, least int) {
		if value < least {
			problems = append(problems, fmt.Errorf("--%s must be at least %d, not %d", flag, least, value))
		}
	}
	atLeast("max-states", s.MaxStates, 1)
	atLeast("max-actions", s.MaxActions, 1)
	atLeast("max-depth", s.MaxDepth, 1)
	atLeast("settle", s.SettleMS, 0)
	if !(s.MinCoverage >= 0 && s.MinCoverage <= 1) {
		problems = append(problems, errors.New("--min-coverage must be between 0 and 100%"))
	}
	_, badPattern := NewSafety(s)
	_, badFault := ParseFaults(s.FailRequests)
	return errors.Join(append(problems, badPattern, badFault)...)
}

// ParseShare reads a share written as 0.8, 80 or 80%.
func ParseShare(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a share such as 0.8 or 80%%", text)
	}
	if percent || share > 1 {
		share /= 100
	}
	return share, nil
}

// Why a declared value is missing from a stored walk.
const (
	WithheldPassword = "password"
	// WithheldUnused is for a value that met no field, and so may be a password too.
	WithheldUnused = "unused"
)

// Field declares what to type into the fields that a selector matches.
type Field struct {
	Selector string `json:"selector"`
	Value    string `json:"value"`
	Withheld string `json:"withheld,omitempty"`
}

// ParseField reads SELECTOR=VALUE. An = inside brackets or quotes belongs to the selector.
func ParseField(text string) (Field, error) {
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '(':
			depth++
		case c == ']' || c == ')':
			depth--
		case c == '=' && depth == 0 && strings.TrimSpace(text[:i]) != "":
			return Field{Selector: strings.TrimSpace(text[:i]), Value: text[i+1:]}, nil
		}
	}
	// The text is not echoed, since it may hold a password.
	return Field{}, errors.New(`--field takes SELECTOR=VALUE, such as "#order-code=ORD-1042"`)
}

// Storable returns the settings less every declared value that is, or may be, a password.
func (r *Recording) Storable() Settings {
	stored := r.Settings
	stored.Fields = slices.Clone(stored.Fields)
	for i := range stored.Fields {
		withheld := WithheldUnused
		for _, control := range r.Controls {
			if int(control.Declared) == i && withheld != WithheldPassword {
				withheld = ""
				if control.IsSecret() {
					withheld = WithheldPassword
				}
			}
		}
		if withheld != "" {
			stored.Fields[i] = Field{Selector: stored.Fields[i].Selector, Withheld: withheld}
		}
	}
	return stored
}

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
