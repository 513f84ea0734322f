package probe

import (
	"encoding/json"

	"github.com/pagereel/pagereel/internal/web/markup"
)

// markupTables declares MARKUP, by which the probes know a control and a generated id. markup.d.ts has its type.
func markupTables() string {
	type role struct {
		Role     string `json:"role"`
		Selector string `json:"selector"`
	}
	var roles []role
	for _, kind := range markup.Walked {
		if kind.Role != "" {
			roles = append(roles, role{kind.Role, kind.Selector()})
		}
	}
	tables, _ := json.Marshal(map[string]any{
		"sampled": markup.Sampled.Selector(), "walked": markup.Walked.Selector(),
		"roles": roles, "inputRoles": markup.InputRoles, "doubtfulID": markup.DoubtfulID,
	})
	return "const MARKUP = " + string(tables) + ";\n"
}
