package format

// Sheet is one row of the sheets table.
type Sheet struct {
	ID       int32  `col:"sheet_id" doc:"Counts from 0."`
	Origin   string `col:"origin,vocab" doc:"link, style, import or adopted."`
	URL      string `col:"url" doc:"The file that holds the text: the sheet's, or the document's for a style element. Empty when adopted."`
	Readable bool   `col:"readable" doc:"The rules were read, from the CSSOM or, across origins, from the response."`
}

// Rule is one row of the rules table.
type Rule struct {
	ID           int32  `col:"rule_id" doc:"Counts from 0; ascends in source order within a sheet."`
	Sheet        int32  `col:"sheet_id" doc:"The sheet."`
	Type         string `col:"type,vocab" doc:"style, font-face, property or keyframe."`
	Selector     string `col:"selector,syntax" doc:"The selector, with nesting resolved; the name for @property and keyframes."`
	Declarations string `col:"declarations,syntax" doc:"The declarations, as the CSSOM writes them."`
	Conditions   string `col:"conditions,syntax" doc:"Enclosing @media, @supports, @container, @layer and @scope preludes, outermost first."`
	Line         int32  `col:"line,null" doc:"Line in the sheet's url, from 1; null for a rule with no source text."`
}

// SheetUse is one row of the sheet_uses table.
type SheetUse struct {
	Snapshot int32   `col:"snapshot_id" doc:"When the rules were read."`
	Sheet    int32   `col:"sheet_id" doc:"A sheet that the page held; rows are in cascade order."`
	Owner    int32   `col:"node_id,null" doc:"The link or style element."`
	Host     int32   `col:"shadow_host_id,null" doc:"The host, when the sheet styles a shadow tree."`
	Active   bool    `col:"active" doc:"It was enabled and its media matched."`
	Inactive []int32 `col:"inactive_rule_ids" doc:"Its rules whose @media or @supports conditions did not hold."`
}

// RuleMatch is one row of the rule_matches table.
type RuleMatch struct {
	Snapshot  int32    `col:"snapshot_id" doc:"When the rules were read."`
	Rule      int32    `col:"rule_id" doc:"An active style rule that matched; rows are in cascade order."`
	State     string   `col:"state,vocab" doc:"Empty when the rule applies at rest; else the state or pseudo-element (:hover, ::before) that was dropped from the selector to match it."`
	Count     int32    `col:"match_count" doc:"How many elements matched."`
	Nodes     []int32  `col:"node_ids" doc:"The first 1,000 of them."`
	VarNames  []string `col:"var_names,vocab" doc:"Custom properties that the declarations read."`
	VarValues []string `col:"var_values,syntax" doc:"Their computed values on the first match that has a box; empty when undefined there."`
}
