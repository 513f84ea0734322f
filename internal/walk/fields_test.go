package walk

import (
	"slices"
	"testing"
)

func TestStorableWithholdsEverySecret(t *testing.T) {
	r := &Recording{Settings: Settings{Pre: "PGPASSWORD=sesame psql", Fields: []Field{
		{Selector: "#a", Value: "1234"}, {Selector: "#b", Value: "4242 4242 4242 4242"}, {Selector: "#c", Value: "918273"}, {Selector: "#d", Value: "ORD-1042"},
	}}}
	for i, name := range []string{"PIN", "Number", "Code", "Order code"} {
		r.Controls = append(r.Controls, Control{Role: "textbox", Name: name, Declared: int32(i)})
	}
	want := []Field{{"#a", "", WithheldSecret}, {"#b", "", WithheldSecret}, {"#c", "", WithheldSecret}, {"#d", "ORD-1042", ""}}
	// The second round is that of a walk read from the store.
	for range 2 {
		if r.Settings = r.Storable(); !slices.Equal(r.Settings.Fields, want) || r.Settings.Pre != "PGPASSWORD=redacted-value psql" {
			t.Errorf("stored %+v and %q", r.Settings.Fields, r.Settings.Pre)
		}
	}
}
