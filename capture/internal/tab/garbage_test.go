package tab

import (
	"fmt"
	"testing"
)

func TestDocumentsOfEarlierLoadsAreCollected(t *testing.T) {
	tab := openServing(t, fmt.Sprintf(`<!doctype html><script>
		const kept = Array.from({ length: %d }, () => document.implementation.createHTMLDocument());
	</script>`, manyDocuments), "")
	for range 3 {
		must(t, tab.Navigate(tab.Target()))
	}
	must(t, tab.CollectGarbage())
	if held, err := tab.countDOM(); err != nil || held.Documents < manyDocuments || held.Documents >= 2*manyDocuments {
		t.Errorf("the renderer holds %d documents (%v), want those of one load", held.Documents, err)
	}
}
