package jpegpart

import (
	"image"
	"math/bits"
)

const maxDCBits = 11

// plainDC codes each size of a DC difference as itself, in four bits. The picture's own table may lack the sizes that a cut needs.
var plainDC = []byte{0, 0, 0, 0, maxDCBits + 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}

// cut returns a JPEG of a rectangle of units.
func (s *scan) cut(units image.Rectangle) ([]byte, error) {
	w := bitWriter{file: s.headerFor(s.pixelAt(units.Size()))}
	var written [planes]int32
	for y := units.Min.Y; y < units.Max.Y; y++ {
		m, err := s.seek(y*s.across + units.Min.X)
		if err != nil {
			return nil, err
		}
		for i := range units.Dx() * len(s.blocks) {
			b := &s.blocks[i%len(s.blocks)]
			ac, valid := s.pass(&m, b)
			if !valid || !w.difference(m.levels[b.plane]-written[b.plane]) {
				return nil, errDamaged
			}
			written[b.plane] = m.levels[b.plane]
			for ; ac < m.bit; ac += 32 {
				count := min(32, m.bit-ac)
				w.write(s.window(ac)>>(64-count), count)
			}
		}
	}
	w.write(0x7f, 7)
	return append(w.file, 0xff, markEndOfImage), nil
}

type bitWriter struct {
	file    []byte
	pending uint64
	count   int
}

// write appends the low count bits of value, up to 32.
func (w *bitWriter) write(value uint64, count int) {
	w.pending, w.count = w.pending<<count|value&(1<<count-1), w.count+count
	for ; w.count >= 8; w.count -= 8 {
		next := byte(w.pending >> (w.count - 8))
		if w.file = append(w.file, next); next == 0xff {
			w.file = append(w.file, 0)
		}
	}
}

// difference writes a DC difference, and reports whether it is in range.
func (w *bitWriter) difference(d int32) bool {
	size := bits.Len32(uint32(max(d, -d)))
	if d < 0 {
		d--
	}
	w.write(uint64(size), 4)
	w.write(uint64(d), size)
	return size <= maxDCBits
}
