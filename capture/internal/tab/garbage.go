package tab

// A renderer that holds more than this, live or not, is worth a collection.
const (
	manyDocuments = 100
	manyNodes     = 30_000
)

type domCounters struct {
	Documents int `json:"documents"`
	Nodes     int `json:"nodes"`
}

// CollectGarbage frees what earlier loads left behind, if that may be much.
// Left to itself the renderer keeps several heavy pages, and each slows the next load.
func (t *Tab) CollectGarbage() error {
	held, err := t.countDOM()
	if err != nil || held.Documents < manyDocuments && held.Nodes < manyNodes {
		return err
	}
	return t.Session.Call("HeapProfiler.collectGarbage", nil, nil)
}

// countDOM counts across the renderer, where every SVG image is a document too.
func (t *Tab) countDOM() (held domCounters, err error) {
	err = t.Session.Call("Memory.getDOMCounters", nil, &held)
	return held, err
}
