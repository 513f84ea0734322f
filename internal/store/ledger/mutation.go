package ledger

// Unchanged is the Way of the pair that shows what a comparison says of a page beside itself.
const Unchanged = "unchanged"

// Mutation is a pair of captures of one page that differ in one declaration, or in none.
type Mutation struct {
	Before     string   `json:"before" col:"before_id" doc:"The capture of the page as it is."`
	Further    string   `json:"further" col:"further_id" doc:"A second one, from which compare may learn what is unstable."`
	After      string   `json:"after" col:"after_id" doc:"The capture of the changed page."`
	Way        string   `json:"way" col:"way" doc:"changed, removed, equivalent (written another way), slight (by 0.1 px or one level of colour) or unchanged."`
	Family     string   `json:"family,omitempty" col:"family" doc:"layout, spacing, typography, colour, border, shadow, visibility, stacking or variable."`
	Sheet      string   `json:"sheet,omitempty" col:"sheet" doc:"The path of the stylesheet; empty for a style element or an adopted sheet."`
	Selector   string   `json:"selector,omitempty" col:"selector" doc:"The rule's selector."`
	Property   string   `json:"property,omitempty" col:"property" doc:"The property, as the CSSOM writes the rule."`
	From       string   `json:"from,omitempty" col:"from_value" doc:"Its value before."`
	To         string   `json:"to,omitempty" col:"to_value" doc:"Its value after; empty when it was removed."`
	RightNames []string `json:"rightNames,omitempty" col:"right_names" doc:"The property, and each shorthand or longhand that sets what it changed."`
	Looks      string   `json:"looks" col:"looks" doc:"visible or invisible, by the bench's own screenshots; unjudged where they cannot tell; not-taken when the page did not confirm the edit."`
	Pixels     int32    `json:"pixels" col:"pixels" doc:"Pixels that differ, on all screens and outside the mask."`
	Masked     float64  `json:"masked" col:"masked" doc:"The share of the page's pixels under the mask, since they differ from load to load."`
	Proof      string   `json:"proof,omitempty" col:"proof" doc:"Where the pixels differ, or why the pair has no verdict."`
}
