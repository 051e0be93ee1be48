package wasmtest

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// opcodes holds the encoding of each word that [Assemble] knows. Blocks have no result, loads and stores have no
// offset, and the instructions for memories and tables use the only one.
var opcodes = map[string]string{
	"unreachable": "\x00", "block": "\x02\x40", "loop": "\x03\x40", "if": "\x04\x40", "end": "\x0b",
	"br": "\x0c", "br_if": "\x0d", "return": "\x0f", "call": "\x10", "drop": "\x1a",
	"local.get": "\x20", "local.set": "\x21", "local.tee": "\x22",
	"i32.load": "\x28\x00\x00", "i64.load": "\x29\x00\x00", "i32.load8_u": "\x2d\x00\x00", "i32.store": "\x36\x00\x00",
	"memory.size": "\x3f\x00", "memory.grow": "\x40\x00", "table.grow": "\xfc\x0f\x00",
	"i32.const": "\x41", "i64.const": "\x42", "ref.func": "\xd2",
	"i32.eqz": "\x45", "i32.ne": "\x47", "i64.ne": "\x52", "i32.add": "\x6a", "i32.sub": "\x6b",
	"$fd_read": "\x00", "$fd_write": "\x01", "$proc_exit": "\x02", "$_start": "\x03",
}

// These are the ids of a module's sections.
const (
	customSection   = 0
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	tableSection    = 4
	memorySection   = 5
	exportSection   = 7
	codeSection     = 10
)

// Assemble returns a WASI program whose _start function has the instructions in text, in WebAssembly's flat text
// format. The function has four i32 locals, a table, and 2 MiB of memory. It can call $fd_read, $fd_write, $proc_exit
// and $_start.
func Assemble(text string) []byte {
	const (
		i32, funcref = "\x7f", "\x70"
		locals       = "\x01\x04" + i32
	)
	wasi := sized("wasi_snapshot_preview1")
	return slices.Concat(
		[]byte("\x00asm\x01\x00\x00\x00"),
		section(typeSection, "\x60\x04"+i32+i32+i32+i32+"\x01"+i32, "\x60\x01"+i32+"\x00", "\x60\x00\x00"),
		section(importSection,
			wasi+sized("fd_read")+"\x00\x00", wasi+sized("fd_write")+"\x00\x00", wasi+sized("proc_exit")+"\x00\x01"),
		section(functionSection, "\x02"),
		section(tableSection, funcref+"\x00\x00"),
		section(memorySection, "\x00\x20"),
		section(exportSection, sized("_start")+"\x00"+opcodes["$_start"], sized("memory")+"\x02\x00"),
		section(codeSection, sized(locals+encodeInstructions(text+" end"))),
	)
}

// WithLabel returns a module that behaves as the given one does, but has other bytes for each label.
func WithLabel(module []byte, label string) []byte {
	return slices.Concat(module, []byte{customSection}, []byte(sized(sized("label")+label)))
}

func encodeInstructions(text string) string {
	var code []byte
	for word := range strings.FieldsSeq(text) {
		if number, err := strconv.ParseInt(word, 10, 64); err == nil {
			code = appendSignedLEB128(code, number)
		} else if opcode, ok := opcodes[word]; ok {
			code = append(code, opcode...)
		} else {
			panic(fmt.Sprintf("wasmtest: unknown instruction %q", word))
		}
	}
	return string(code)
}

func appendSignedLEB128(code []byte, number int64) []byte {
	for number < -64 || number > 63 {
		code = append(code, byte(number&0x7f)|0x80)
		number >>= 7
	}
	return append(code, byte(number&0x7f))
}

// section encodes a section that is a list of items.
func section(id byte, items ...string) []byte {
	count := binary.AppendUvarint(nil, uint64(len(items)))
	return append([]byte{id}, sized(string(count)+strings.Join(items, ""))...)
}

// sized returns content with its length before it.
func sized(content string) string {
	return string(binary.AppendUvarint(nil, uint64(len(content)))) + content
}
