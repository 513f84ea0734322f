package walk

import "slices"

// onlyWorkedLabel reports whether a click on a link inside a label did just what a click on the label's other words does:
// it flipped or focused the field. Whatever the page does about that field may be the link's purpose, and counts as its effect.
func (c *Control) onlyWorkedLabel(responses []*Change) bool {
	return c.LabelPath != "" && len(responses) > 0 && !slices.ContainsFunc(responses, func(change *Change) bool { return !c.isLabelsDoing(change) })
}

func (c *Control) isLabelsDoing(change *Change) bool {
	switch {
	case change.Path == c.LabelField:
		return true
	case change.Relation == RelationSelf || change.Relation == RelationInside:
		return change.Facet == FacetLook
	case change.Facet == FacetValue:
		// A label stands in for a field that is not rendered.
		return change.Path == c.LabelPath
	case change.Facet == FacetShown || change.Facet == FacetHidden:
		// A tick has no words.
		return isWithin(change.Path, c.LabelPath) && change.Before+change.After == "" && !change.Is(TraitControl)
	}
	return isWithin(change.Path, c.LabelPath) && (change.Facet == FacetAttribute || change.Facet == FacetLook)
}
