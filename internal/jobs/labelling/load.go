package labelling

import (
	"slices"

	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/labels"
)

// Load reads label files. Where one of the stores holds a run of the built-in
// corpus, it adds that corpus's own labels, unless the files judge the same finding.
func Load(stores []string, paths ...string) (*labels.Set, error) {
	own, err := labels.Load(paths...)
	if err != nil || !slices.ContainsFunc(stores, hasBuiltinRun) {
		return own, err
	}
	builtin, err := labels.Corpus()
	if err != nil {
		return nil, err
	}
	return labels.NewSet(append(slices.DeleteFunc(builtin, func(label labels.Label) bool {
		_, judged := own.Match(label.Key())
		return judged
	}), own.All()...))
}

func hasBuiltinRun(dir string) bool {
	runs, _ := store.Store{Dir: dir}.Runs()
	return slices.ContainsFunc(runs, func(run *store.Run) bool {
		book, _ := ledger.Read(run.Dir)
		return book != nil && book.Builtin
	})
}
