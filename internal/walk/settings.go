package walk

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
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
	// AllowWrites sends the writes that the walk's input causes, unless they are destructive.
	AllowWrites bool `json:"allowWrites"`
	// SafeRequests names requests that only read, whatever their method.
	SafeRequests []string `json:"safeRequests,omitempty"`
	// AllowOrigins lists further origins that Isolate lets through.
	AllowOrigins []string `json:"allowOrigins,omitempty"`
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
	// StepsFile names the steps that lead to where the walk starts.
	StepsFile string `json:"stepsFile,omitempty"`
	// Only is a selector for the controls to try, or for what holds them.
	Only     string `json:"only,omitempty"`
	Profile  string `json:"profile,omitempty"`
	Isolate  bool   `json:"isolate,omitempty"`
	RealTime bool   `json:"realTime,omitempty"`
}

// Defaults returns the settings of a walk with no flags.
func Defaults() Settings {
	return Settings{MaxStates: 40, MaxActions: 200, MaxDepth: 4, SettleMS: 250, FastReentry: true, Profile: "desktop-light"}
}

// PermissionOf is which of the walk's own writes are sent.
func PermissionOf(s *Settings) safety.Permission {
	switch {
	case s.AllowDangerous:
		return safety.AllWrites
	case s.AllowWrites:
		return safety.HarmlessWrites
	}
	return safety.NoWrites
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
	_, badSafe := safety.ParseSafeRequests(s.SafeRequests)
	return errors.Join(append(problems, badPattern, badFault, badSafe)...)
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
