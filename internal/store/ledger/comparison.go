package ledger

import "path/filepath"

// ComparisonsFile holds what the latest report of the bench made of a run's mutations.
const ComparisonsFile = "bench-comparisons.json"

// Comparison is what `pagereel compare` and a plain pixel diff say of one Mutation.
type Comparison struct {
	After      string   `json:"after" col:"after_id" doc:"The capture of the changed page."`
	IDs        []string `json:"ids,omitempty" col:"change_ids" doc:"The changes that compare reported, in its order."`
	Properties []string `json:"properties,omitempty" col:"named_properties" doc:"The property that each names as its cause; empty for none."`
	Messages   []string `json:"messages,omitempty" col:"messages" doc:"Their messages."`
	Error      string   `json:"error,omitempty" col:"error" doc:"Why compare failed, or what it could not measure."`
	PixelDiff  bool     `json:"pixelDiff" col:"pixel_diff" doc:"The two captures' own screenshots differ."`
}

// ReadComparisons returns those of the run in dir; none before its first report.
func ReadComparisons(dir string) (comparisons []Comparison, err error) {
	_, err = readJSON(filepath.Join(dir, ComparisonsFile), &comparisons)
	return comparisons, err
}

// WriteComparisons replaces those of the run in dir.
func WriteComparisons(dir string, comparisons []Comparison) error {
	return writeJSON(filepath.Join(dir, ComparisonsFile), comparisons)
}
