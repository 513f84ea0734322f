package queries

import (
	"slices"

	"github.com/pagereel/pagereel/queries/internal/cache"
)

func allTables() []*table {
	return append(slices.Concat(evidenceTables(), walkTables()),
		runsTable(),
		capturesTable(),
		changesTable(),
		faultsTable(),
		fixesTable(),
		bandsTable(),
		mutationsTable(),
		comparisonsTable(),
		optInTable(),
		labelsTable(),
		gatesTable(),
		fromCapture("_style_properties", "", properties),
		fromCapture("_elements", "", elements),
		fromCapture("evidence", "How much of each kind of evidence a capture holds.", evidenceStatuses),
		everyAnalysis("_analyses", readAnalysis),
		everyAnalysis(everyFinding, readFindings),
		everyAnalysis(everyStatus, readStatuses),
		latestAnalysis(shownFindings, readFindings, func(row findingRow) string { return row.Capture }),
		latestAnalysis(shownStatuses, readStatuses, func(row statusRow) string { return row.Capture }),
	)
}

const (
	shownFindings = "_findings"
	shownStatuses = "_check_status"
	everyFinding  = "_all_findings"
	everyStatus   = "_all_check_status"
)

// chosenFrom names the table that stands in for another when Options.Analyses is set.
var chosenFrom = map[string]string{shownFindings: everyFinding, shownStatuses: everyStatus}

type labelRow struct {
	Page     string `col:"page" doc:"The page's key."`
	Kind     string `col:"kind" doc:"The check's name; for a walk, no-effect or error."`
	Selector string `col:"selector" doc:"The finding's selector; for a walk, the control."`
	Profile  string `col:"profile" doc:"The profile that it is limited to; empty for all."`
	Verdict  string `col:"verdict" doc:"real or false."`
	By       string `col:"labelled_by" doc:"Who judged."`
	Note     string `col:"note" doc:"Why."`
	Origin   string `col:"origin" doc:"The file and line that it was read from."`
}

func labelsTable() *table {
	t := newTable[labelRow]("labels", "Verdicts on findings, from the label files.")
	t.given = func(options Options) cache.Rows {
		var rows []labelRow
		for _, l := range options.Labels.All() {
			rows = append(rows, labelRow{l.Page, l.Kind, l.Selector, l.Profile, string(l.Verdict), l.By, l.Note, l.Origin})
		}
		return rowsOf(rows)
	}
	return t
}
