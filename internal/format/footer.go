package format

import (
	"encoding/binary"

	flatbuffers "github.com/google/flatbuffers/go"
)

// Slots of the tables in Arrow's File.fbs and Schema.fbs.
const (
	footerSchema, footerDictionaries, footerBatches, footerMetadata = 6, 8, 10, 12
	schemaFields, schemaMetadata                                    = 6, 8
	fieldTypeKind, fieldChildren, fieldMetadata                     = 8, 14, 16

	unionKind = 14
	// No capture comes near this many fields, batches and metadata entries together.
	maxFooterEntries = 10_000
)

// checkFooter panics unless the lists in an Arrow file's footer are short.
// Arrow allocates for their declared lengths before it reads them, and running
// out of memory cannot be recovered from.
func checkFooter(file []byte) {
	const trailer = len("ARROW1") + 4
	end := len(file) - trailer
	data := file[end-int(binary.LittleEndian.Uint32(file[end:])) : end]
	left := maxFooterEntries
	list := func(t flatbuffers.Table, slot flatbuffers.VOffsetT) (length int, offset flatbuffers.UOffsetT) {
		if offset = flatbuffers.UOffsetT(t.Offset(slot)); offset != 0 {
			length = t.VectorLen(offset)
		}
		if left -= length; left < 0 || length < 0 {
			panic(errOversized)
		}
		return length, offset
	}
	var checkFields func(parent flatbuffers.Table, slot flatbuffers.VOffsetT)
	checkFields = func(parent flatbuffers.Table, slot flatbuffers.VOffsetT) {
		length, offset := list(parent, slot)
		for i := range flatbuffers.UOffsetT(length) {
			field := flatbuffers.Table{Bytes: data, Pos: parent.Indirect(parent.Vector(offset) + 4*i)}
			if field.GetByteSlot(fieldTypeKind, 0) == unionKind {
				panic("it has a union column")
			}
			list(field, fieldMetadata)
			checkFields(field, fieldChildren)
		}
	}
	footer := flatbuffers.Table{Bytes: data, Pos: flatbuffers.GetUOffsetT(data)}
	for _, slot := range []flatbuffers.VOffsetT{footerDictionaries, footerBatches, footerMetadata} {
		list(footer, slot)
	}
	schema := flatbuffers.Table{Bytes: data, Pos: footer.Indirect(footer.Pos + flatbuffers.UOffsetT(footer.Offset(footerSchema)))}
	list(schema, schemaMetadata)
	checkFields(schema, schemaFields)
}
