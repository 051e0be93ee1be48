package webbuild

// This file rearranges a program from Go's linker so that it compresses better.

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	// wasmHeader begins every WebAssembly module.
	wasmHeader = "\x00asm\x01\x00\x00\x00"

	dataSectionID = 11
	// A segment of the data section gives its address between these two sequences.
	segmentStart = "\x00\x41" // memory 0, i32.const
	addressEnd   = "\x0b"     // end
)

var errMalformedProgram = errors.New("the program is not laid out as Go's linker lays out WebAssembly")

// A wasmReader consumes the bytes of a module. Once anything could not be read, failed stays true.
type wasmReader struct {
	rest   []byte
	failed bool
}

func (r *wasmReader) hasMore() bool { return len(r.rest) > 0 && !r.failed }

// number reads a number in LEB128, which must not be negative.
func (r *wasmReader) number() uint64 {
	value, length := binary.Uvarint(r.rest)
	if length <= 0 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[length:]
	return value
}

// vector reads a length, and then that many bytes.
func (r *wasmReader) vector() []byte {
	length := r.number()
	if length > uint64(len(r.rest)) {
		r.failed = true
		return nil
	}
	contents := r.rest[:length]
	r.rest = r.rest[length:]
	return contents
}

func (r *wasmReader) expect(prefix string) {
	rest, found := bytes.CutPrefix(r.rest, []byte(prefix))
	r.rest = rest
	r.failed = r.failed || !found
}

func appendVector(dst, contents []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(contents))), contents...)
}

// splitProgram cuts a module in two where its data section begins, and merges that section's segments. The two parts,
// joined, behave as the module does.
func splitProgram(program []byte) (code, data []byte, err error) {
	r := wasmReader{rest: program}
	r.expect(wasmHeader)
	for r.hasMore() {
		start := len(program) - len(r.rest)
		id := r.number()
		contents := r.vector()
		if id != dataSectionID {
			continue
		}
		merged, err := mergeSegments(contents)
		if err != nil {
			return nil, nil, err
		}
		return program[:start], append(appendVector([]byte{dataSectionID}, merged), r.rest...), nil
	}
	return nil, nil, errMalformedProgram
}

// mergeSegments returns a data section's contents as one segment. The linker leaves out runs of zeros by writing
// 100,000 segments, whose addresses cost more after compression than the zeros do.
func mergeSegments(section []byte) ([]byte, error) {
	r := wasmReader{rest: section}
	var memory []byte
	for count := r.number(); count > 0 && !r.failed; count-- {
		r.expect(segmentStart)
		address := int(r.number())
		r.expect(addressEnd)
		contents := r.vector()
		if missing := address + len(contents) - len(memory); missing > 0 {
			memory = append(memory, make([]byte, missing)...)
		}
		copy(memory[address:], contents)
	}
	if r.failed {
		return nil, errMalformedProgram
	}
	const oneSegmentAtZero = "\x01" + segmentStart + "\x00" + addressEnd
	return appendVector([]byte(oneSegmentAtZero), memory), nil
}

// Go's compiler writes these instructions at nearly every call and jump. The operand that follows each differs a
// little from the last such operand.
var (
	// beforeReturnAddress is global.set SP, local.get SP, i64.const.
	beforeReturnAddress = []byte{0x24, 0x00, 0x20, 0x01, 0x42}
	// beforeUnwindDepth is global.get SP, local.set SP, br_if.
	beforeUnwindDepth = []byte{0x23, 0x00, 0x21, 0x01, 0x0d}
	// beforeJumpDepth is local.set PC_B, br.
	beforeJumpDepth = []byte{0x21, 0x00, 0x0c}
)

// deltaEncode replaces each byte of those operands with its difference from the same byte of the last operand. That
// makes calls and jumps repeat exactly, and so the code compresses by an eighth more. Only the bytes before an operand
// identify it, so deltaDecode in page/unpack.js can restore any input, whether or not it is code.
func deltaEncode(code []byte) []byte {
	encoded := bytes.Clone(code)
	var lastAddress [5]byte
	var lastDepth [1]byte
	for i := 0; i < len(code); {
		var last []byte
		switch before := code[:i]; {
		case bytes.HasSuffix(before, beforeReturnAddress):
			last = lastAddress[:]
		case bytes.HasSuffix(before, beforeUnwindDepth), bytes.HasSuffix(before, beforeJumpDepth):
			last = lastDepth[:]
		default:
			i++
		}
		for j := 0; j < len(last) && i < len(code); j++ {
			encoded[i] -= last[j]
			last[j] = code[i]
			i++
		}
	}
	return encoded
}
