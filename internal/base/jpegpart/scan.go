package jpegpart

import (
	"encoding/binary"
	"errors"
	"image"
	"slices"
)

// maxBlockBytes is more than the longest block and a window after it.
const maxBlockBytes = 64*4 + 16

var errDamaged = errors.New("invalid JPEG format: its blocks end early or hold an unknown code")

// scan is the coded blocks of a picture. They come in units, row by row, and each unit has blocks of every plane.
type scan struct {
	header
	// data has no stuffed bytes, and is padded after its bits.
	data   []byte
	bits   int
	blocks []block
	// unit is a unit's size in pixels, and across the number in a row.
	unit   image.Point
	across int
	// marks says where each unit starts, as far as has been read.
	marks []mark
}

type block struct {
	plane  int
	dc, ac *huffman
}

// mark is a place between blocks. A block's DC level is coded as its difference from the one before it.
type mark struct {
	bit    int
	levels [planes]int32
}

func (s *scan) unitsOf(area image.Rectangle) image.Rectangle {
	return image.Rect(area.Min.X/s.unit.X, area.Min.Y/s.unit.Y, (area.Max.X+s.unit.X-1)/s.unit.X, (area.Max.Y+s.unit.Y-1)/s.unit.Y)
}

func (s *scan) pixelAt(unit image.Point) image.Point {
	return image.Pt(unit.X*s.unit.X, unit.Y*s.unit.Y)
}

// window returns at least 57 bits from the given one on, at the top of a word.
func (s *scan) window(bit int) uint64 { return binary.BigEndian.Uint64(s.data[bit>>3:]) << (bit & 7) }

// seek returns where a unit starts.
func (s *scan) seek(unit int) (mark, error) {
	s.marks = slices.Grow(s.marks, max(0, unit+1-len(s.marks)))
	for m := s.marks[len(s.marks)-1]; len(s.marks) <= unit; s.marks = append(s.marks, m) {
		for i := range s.blocks {
			if _, valid := s.pass(&m, &s.blocks[i]); !valid {
				return m, errDamaged
			}
		}
	}
	return s.marks[unit], nil
}

// pass moves m past one block, and returns where that block's AC coefficients start.
func (s *scan) pass(m *mark, b *block) (ac int, valid bool) {
	window := s.window(m.bit)
	c := b.dc.at(window)
	if c.length == 0 || c.symbol > maxDCBits {
		return 0, false
	}
	if c.symbol > 0 {
		difference := int32(window << c.length >> (64 - c.symbol))
		if difference < 1<<(c.symbol-1) {
			difference -= 1<<c.symbol - 1
		}
		m.levels[b.plane] += difference
	}
	ac = m.bit + int(c.length+c.symbol)
	bit := ac
	for coefficient := 1; coefficient < 64; coefficient++ {
		if c = b.ac.at(s.window(bit)); c.length == 0 {
			return 0, false
		}
		zeros, size := int(c.symbol>>4), c.symbol&15
		if bit += int(c.length + size); size == 0 && zeros != 15 {
			break
		}
		coefficient += zeros
	}
	m.bit = bit
	return ac, bit <= s.bits
}
