package ledger

// Pair is a reported bug rebuilt as a small page, with the same page correct. A look-alike has only the correct one.
type Pair struct {
	ID        string   `json:"id" col:"pair" doc:"The pair's name."`
	Family    string   `json:"family" col:"family" doc:"What sort of bug it is."`
	Fault     string   `json:"fault" col:"fault" doc:"The bug, in a sentence."`
	Alone     bool     `json:"alone" col:"decidable_alone" doc:"A person could tell the bug from its page alone."`
	Elements  []string `json:"elements,omitempty" col:"element_ids" doc:"The ids of the elements at fault."`
	Correct   string   `json:"correct" col:"correct_id" doc:"The capture of the correct page."`
	Further   string   `json:"further,omitempty" col:"further_id" doc:"A second one, from which compare may learn what is unstable; empty where nothing is compared."`
	Reported  string   `json:"reported,omitempty" col:"reported_id" doc:"The capture of the page with the bug; empty for none."`
	Rewritten string   `json:"rewritten,omitempty" col:"rewritten_id" doc:"The capture of a rewrite that looks the same; empty for none."`
}
