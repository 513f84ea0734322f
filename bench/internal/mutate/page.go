// Package mutate changes one declaration of a page's own stylesheets.
package mutate

import (
	_ "embed"
	"encoding/json"

	"github.com/pagereel/pagereel/internal/recording/onlooker"
)

// Script is what Rules needs in the page.
//
//go:embed page.js
var Script string

// Rule is a style rule that matches an element, as the CSSOM writes it.
type Rule struct {
	Conditions string `json:"conditions"`
	Selector   string `json:"selector"`
	Block      string `json:"block"`
	// Sheet is the path of its file; "" for a style element or an adopted sheet.
	Sheet string `json:"sheet"`
}

// Edit changes one declaration. An empty After removes it.
type Edit struct {
	Rule     Rule   `json:"rule"`
	Property string `json:"property"`
	Before   string `json:"before"`
	After    string `json:"after"`
	// Family is the kind of property, and Way how the value was made.
	Family string `json:"family"`
	Way    string `json:"way"`
}

// Rules lists the author rules that match an element of the page at rest.
func Rules(page onlooker.Page) (rules []Rule, err error) {
	err = page.Call("mutator.listRules", &rules)
	return rules, err
}

// Script makes the edit while the page loads.
func (e Edit) Script() string {
	text, _ := json.Marshal(e)
	return Script + "mutator.editSoon(" + string(text) + ");"
}

// Proof is the page's word on an edit.
type Proof struct {
	// Problem says why it did not take.
	Problem string
	// Names are the property, and the shorthands and longhands that set what it changed.
	Names []string
}

// Confirm asks a page that ran the edit's script whether it took.
func (e Edit) Confirm(page onlooker.Page) (proof Proof, err error) {
	err = page.Call("mutator.confirm", &proof, e)
	return proof, err
}
