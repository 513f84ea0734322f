package ledger

import "path/filepath"

// ComparisonsFile holds, in an analysis's folder, what the bench made of the run's mutations and pairs.
const ComparisonsFile = "bench-comparisons.json"

// Comparison is what `pagereel compare` and a plain pixel diff say of one Mutation or Pair.
type Comparison struct {
	After      string   `json:"after" col:"after_id" doc:"The capture of the changed page."`
	IDs        []string `json:"ids,omitempty" col:"change_ids" doc:"The changes that compare reported, in its order."`
	Properties []string `json:"properties,omitempty" col:"named_properties" doc:"The property that each names as its cause; empty for none."`
	Messages   []string `json:"messages,omitempty" col:"messages" doc:"Their messages."`
	Selectors  []string `json:"selectors,omitempty" col:"named_selectors" doc:"The selectors that each names, joined by commas."`
	Error      string   `json:"error,omitempty" col:"error" doc:"Why compare failed, or what it could not measure."`
	PixelDiff  bool     `json:"pixelDiff" col:"pixel_diff" doc:"The two captures' own screenshots differ."`
}

// ReadComparisons returns those of the analysis in dir, which may have none.
func ReadComparisons(dir string) (comparisons []Comparison, err error) {
	_, err = readJSON(filepath.Join(dir, ComparisonsFile), &comparisons)
	return comparisons, err
}

// WriteComparisons saves those of the analysis in dir.
func WriteComparisons(dir string, comparisons []Comparison) error {
	return writeJSON(filepath.Join(dir, ComparisonsFile), comparisons)
}
