package jpegpart

import (
	"bytes"
	"encoding/binary"
	"image"
)

// The markers of ITU T.81, table B.1.
const (
	markBaseline     = 0xc0
	markHuffman      = 0xc4
	markStartOfImage = 0xd8
	markEndOfImage   = 0xd9
	markStartOfScan  = 0xda
	markQuantization = 0xdb
	markJFIF         = 0xe0
	markICC          = 0xe2
)

// planes counts the components: luma and two of chroma.
const planes = 3

// header is what precedes the coded blocks.
type header struct {
	// quantization holds whole segments; frame and start, the bodies of theirs.
	quantization, frame, start []byte
	// tables is indexed by class, DC before AC, and by id.
	tables [2][2]*huffman
}

// parse returns nil unless file is one interleaved baseline scan of YCbCr with no restart markers, which is what Chromium and Go write.
func parse(file []byte) *scan {
	rest, isJPEG := bytes.CutPrefix(file, []byte{0xff, markStartOfImage})
	var h header
	for isJPEG && len(rest) >= 4 && rest[0] == 0xff {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			return nil
		}
		switch body := rest[4:end]; rest[1] {
		case markJFIF, markICC:
		case markQuantization:
			h.quantization = append(h.quantization, rest[:end]...)
		case markBaseline:
			h.frame = body
		case markHuffman:
			if !h.readTables(body) {
				return nil
			}
		case markStartOfScan:
			h.start = body
			return h.scanOf(rest[end:])
		default:
			return nil
		}
		rest = rest[end:]
	}
	return nil
}

func (h *header) readTables(body []byte) bool {
	for len(body) > 0 {
		class, id := body[0]>>4, body[0]&15
		table := newHuffman(body)
		if table == nil || class > 1 || id > 1 {
			return false
		}
		h.tables[class][id], body = table, body[len(table.definition):]
	}
	return true
}

func (h *header) scanOf(coded []byte) *scan {
	if len(h.frame) != 6+3*planes || len(h.start) != 4+2*planes {
		return nil
	}
	s := &scan{header: *h, marks: []mark{{}}}
	for plane := range planes {
		id, sampling, selected := h.frame[6+3*plane], h.frame[7+3*plane], h.start[2+2*plane]
		across, down := int(sampling>>4), int(sampling&15)
		if int(id) != plane+1 || h.start[1+2*plane] != id || selected&^0x11 != 0 || across*down == 0 || (plane > 0 && sampling != 0x11) {
			return nil
		}
		b := block{plane: plane, dc: h.tables[0][selected>>4], ac: h.tables[1][selected&15]}
		if b.dc == nil || b.ac == nil {
			return nil
		}
		if plane == 0 {
			s.unit = image.Pt(8*across, 8*down)
		}
		for range across * down {
			s.blocks = append(s.blocks, b)
		}
	}
	s.across = (int(binary.BigEndian.Uint16(h.frame[3:])) + s.unit.X - 1) / s.unit.X
	s.data = make([]byte, 0, len(coded)+maxBlockBytes)
	for run := range bytes.SplitAfterSeq(coded, []byte{0xff, 0}) {
		s.data = append(s.data, run[:max(0, len(run)-1)]...)
	}
	s.bits, s.data = 8*len(s.data), s.data[:cap(s.data)]
	return s
}

// headerFor returns the header of a picture of the given size with these tables, but for those of DC.
func (h *header) headerFor(size image.Point) []byte {
	file := append([]byte{0xff, markStartOfImage}, h.quantization...)
	segment := func(marker byte, body []byte) {
		file = append(binary.BigEndian.AppendUint16(append(file, 0xff, marker), uint16(2+len(body))), body...)
	}
	frame, start := bytes.Clone(h.frame), bytes.Clone(h.start)
	binary.BigEndian.PutUint16(frame[1:], uint16(size.Y))
	binary.BigEndian.PutUint16(frame[3:], uint16(size.X))
	segment(markBaseline, frame)
	segment(markHuffman, plainDC)
	for _, table := range h.tables[1] {
		if table != nil {
			segment(markHuffman, table.definition)
		}
	}
	for plane := range planes {
		start[2+2*plane] &= 15
	}
	segment(markStartOfScan, start)
	return file
}
