package jpegpart

const (
	maxCodeBits = 16
	quickBits   = 10
)

// huffman is one table of codes.
type huffman struct {
	// definition is the table as stored: class and id, the number of codes of each length, and their symbols.
	definition []byte
	// quick answers for the codes of up to quickBits, by the bits that come next.
	quick [1 << quickBits]code
}

// code is a symbol and the length of its code; the zero code is none.
type code struct{ symbol, length uint8 }

// newHuffman reads the table at the start of body; nil when it is not a valid one.
func newHuffman(body []byte) *huffman {
	if len(body) <= maxCodeBits {
		return nil
	}
	h := &huffman{}
	at, next := 1+maxCodeBits, 0
	for length := 1; length <= maxCodeBits; length++ {
		count := int(body[length])
		if at+count > len(body) || next+count > 1<<length {
			return nil
		}
		if spare := quickBits - length; spare >= 0 {
			for i := range count << spare {
				h.quick[next<<spare+i] = code{body[at+i>>spare], uint8(length)}
			}
		}
		at, next = at+count, (next+count)<<1
	}
	h.definition = body[:at]
	return h
}

// long finds a code of any length in the top bits of window.
func (h *huffman) long(window uint64) code {
	at, first := 1+maxCodeBits, 0
	for length := 1; length <= maxCodeBits; length++ {
		count := int(h.definition[length])
		if i := int(window>>(64-length)) - first; i < count {
			return code{h.definition[at+i], uint8(length)}
		}
		at, first = at+count, (first+count)<<1
	}
	return code{}
}

// at returns the code in the top bits of window.
func (h *huffman) at(window uint64) code {
	if c := h.quick[window>>(64-quickBits)]; c.length != 0 {
		return c
	}
	return h.long(window)
}
