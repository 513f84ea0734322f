package record

// DOMSnapshot is the answer to DOMSnapshot.captureSnapshot. It is declared here
// because cdproto's type loses lone surrogates. Numbers named after strings
// index Strings, and -1 is the empty string.
type DOMSnapshot struct {
	Documents []domDocument `json:"documents"`
	Strings   []wideString  `json:"strings"`
}

type domDocument struct {
	URL     int32   `json:"documentURL"`
	ScrollX float32 `json:"scrollOffsetX"`
	ScrollY float32 `json:"scrollOffsetY"`
	Nodes   struct {
		Parent          []int32   `json:"parentIndex"`
		Type            []int32   `json:"nodeType"`
		Name            []int32   `json:"nodeName"`
		Value           []int32   `json:"nodeValue"`
		BackendID       []int64   `json:"backendNodeId"`
		Attributes      [][]int32 `json:"attributes"`
		ShadowRootType  sparse    `json:"shadowRootType"`
		TextValue       sparse    `json:"textValue"`
		InputValue      sparse    `json:"inputValue"`
		ContentDocument sparse    `json:"contentDocumentIndex"`
		PseudoType      sparse    `json:"pseudoType"`
	} `json:"nodes"`
	Layout struct {
		Node        []int32     `json:"nodeIndex"`
		Styles      [][]int32   `json:"styles"`
		Bounds      [][]float32 `json:"bounds"`
		Text        []int32     `json:"text"`
		Stacking    sparse      `json:"stackingContexts"`
		PaintOrders []int32     `json:"paintOrders"`
		OffsetRects [][]float32 `json:"offsetRects"`
		ScrollRects [][]float32 `json:"scrollRects"`
		ClientRects [][]float32 `json:"clientRects"`
	} `json:"layout"`
	TextBoxes struct {
		Layout []int32     `json:"layoutIndex"`
		Bounds [][]float32 `json:"bounds"`
	} `json:"textBoxes"`
}

// sparse is a column that few rows have.
type sparse struct {
	Index []int32 `json:"index"`
	Value []int32 `json:"value"`
}

func (d *DOMSnapshot) text(index int32) string {
	if index < 0 {
		return ""
	}
	return d.Strings[index].text
}
