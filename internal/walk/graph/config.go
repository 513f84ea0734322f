package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/walk"
)

// InheritFields returns the fields for a diff that was given some, or none.
// Giving only the values that the baseline withheld completes its list; anything else replaces it.
func InheritFields(stored, given []walk.Field) ([]walk.Field, error) {
	fields := slices.Clone(stored)
	for _, field := range given {
		i := slices.IndexFunc(fields, func(f walk.Field) bool { return f.Selector == field.Selector && f.Withheld != "" })
		if i < 0 {
			return given, nil
		}
		fields[i] = field
	}
	for _, field := range fields {
		if field.Withheld == walk.WithheldPassword || field.Withheld == walk.WithheldSecret {
			return nil, fmt.Errorf("the baseline typed a %s, which is never stored: repeat --field '%s=…', or pass --no-fields", field.Withheld, field.Selector)
		}
	}
	return fields, nil
}

// ConfigWarnings lists the settings in which a walk differs from its baseline.
func ConfigWarnings(was, now *walk.Settings) []string {
	warnings := []string{}
	differs := func(flag string, before, after any, consequence string) {
		if a, b := scrubbed(show(before)), scrubbed(show(after)); a != b {
			warnings = append(warnings, fmt.Sprintf("--%s was %s in the baseline and is %s now%s", flag, a, b, suffix(": ", consequence)))
		}
	}
	differs("fail-requests", was.FailRequests, now.FailRequests,
		"THESE WALKS DESCRIBE DIFFERENT APPS. Error screens will look missing or new; keep a separate baseline for each fault")
	if !slices.EqualFunc(was.Fields, now.Fields, sameField) {
		warnings = append(warnings, fmt.Sprintf(
			"--field differs from the baseline (then: %s; now: %s): THE STATES THAT THOSE VALUES OPEN MAY LOOK MISSING", show(selectors(was.Fields)), show(selectors(now.Fields))))
	}
	differs("pre", scrub.Command(was.Pre), scrub.Command(now.Pre), "only a command's outline is stored, and it is never run; repeat the command")
	differs("allow-dangerous", was.AllowDangerous, now.AllowDangerous, "this permission is never inherited")
	differs("allow-writes", was.AllowWrites, now.AllowWrites, "what follows a write is seen in only one of the walks")
	differs("safe-requests", was.SafeRequests, now.SafeRequests, "")
	differs("dangerous", was.Dangerous, now.Dangerous, "")
	differs("fill-forms", was.FillForms, now.FillForms, "")
	differs("max-states", was.MaxStates, now.MaxStates, "")
	differs("max-actions", was.MaxActions, now.MaxActions, "")
	differs("max-depth", was.MaxDepth, now.MaxDepth, "")
	differs("settle", was.SettleMS, now.SettleMS, "")
	differs("fast-reentry", was.FastReentry, now.FastReentry, "")
	differs("steps", was.StepsFile, now.StepsFile, "the walks may start in different states")
	differs("only", was.Only, now.Only, "")
	differs("storage-state", was.StorageState, now.StorageState, "")
	differs("expect-routes", was.ExpectedRoutes, now.ExpectedRoutes, "")
	differs("min-coverage", was.MinCoverage, now.MinCoverage, "")
	differs("profile", was.Profile, now.Profile, "")
	differs("real-time", was.RealTime, now.RealTime, "")
	return warnings
}

func scrubbed(text string) string { return scrub.New().Text(text) }

func sameField(a, b walk.Field) bool {
	return a.Selector == b.Selector && (a.Value == b.Value || a.Withheld != "" || b.Withheld != "")
}

func selectors(fields []walk.Field) []string {
	var list []string
	for _, field := range fields {
		list = append(list, field.Selector)
	}
	return list
}

func show(value any) string {
	switch v := value.(type) {
	case bool:
		if v {
			return "on"
		}
		return "off"
	case []string:
		return show(strings.Join(v, ", "))
	case string:
		if v == "" {
			return "not set"
		}
		return "`" + v + "`"
	}
	return fmt.Sprint(value)
}
