package record

import (
	"encoding/binary"

	"github.com/pagereel/pagereel/internal/format"
)

// Styles stores each distinct computed value, and each distinct set of them, once.
type Styles struct {
	styles   []format.Style
	values   []format.StyleValue
	styleIDs map[string]int32
	valueIDs map[string]int32
	key      []byte
}

func newStyles() *Styles { return &Styles{styleIDs: map[string]int32{}, valueIDs: map[string]int32{}} }

// ID returns the id of the style with these values.
func (s *Styles) ID(values []string) int32 {
	ids := make([]int32, len(values))
	for i, value := range values {
		ids[i] = s.valueID(value)
	}
	return s.styleID(ids)
}

func (s *Styles) valueID(value string) int32 {
	id, known := s.valueIDs[value]
	if !known {
		id = int32(len(s.values))
		s.valueIDs[value] = id
		s.values = append(s.values, format.StyleValue{ID: id, Value: shortenData(value)})
	}
	return id
}

// styleID copies valueIDs if it keeps them.
func (s *Styles) styleID(valueIDs []int32) int32 {
	s.key = s.key[:0]
	for _, id := range valueIDs {
		s.key = binary.AppendUvarint(s.key, uint64(id))
	}
	id, known := s.styleIDs[string(s.key)]
	if !known {
		id = int32(len(s.styles))
		s.styleIDs[string(s.key)] = id
		s.styles = append(s.styles, format.Style{ID: id, Values: append([]int32(nil), valueIDs...)})
	}
	return id
}
