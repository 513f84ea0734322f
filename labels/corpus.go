package labels

import _ "embed"

//go:embed corpus.csv
var corpus []byte

// Corpus returns the verdicts on what pagereel finds in the built-in corpus's
// real sources. They are model-labelled.
func Corpus() ([]Label, error) { return Parse("corpus.csv", corpus) }
