package queries

import (
	"slices"

	"github.com/pagereel/pagereel/internal/store"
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
		pairsTable(),
		comparisonsTable(shownComparisons, isUsual),
		comparisonsTable(everyComparison, func(*store.Analysis, int) bool { return true }),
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

	shownComparisons = "_comparisons"
	everyComparison  = "_all_comparisons"
)

// chosenFrom names the table that stands in for another when Options.Analyses is set.
var chosenFrom = map[string]string{shownFindings: everyFinding, shownStatuses: everyStatus, shownComparisons: everyComparison}

// sourceOf gives, for the tables that Options.Sources narrows, the corpus source of a row of t.
var sourceOf = map[string]string{
	"_captures":  "t.source",
	"_fixes":     "split_part(t.page, '/', 1)",
	"_faults":    "(SELECT source FROM _captures c WHERE c.capture_id = t.capture_id)",
	"_bands":     "(SELECT source FROM _captures c WHERE c.capture_id = t.capture_id)",
	"_mutations": "(SELECT source FROM _captures c WHERE c.capture_id = t.before_id)",
	"_pairs":     "(SELECT source FROM _captures c WHERE c.capture_id = t.correct_id)",
}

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
