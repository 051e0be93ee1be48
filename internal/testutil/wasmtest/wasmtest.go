// Package wasmtest makes WebAssembly modules for tests. A test package that runs one must call [process.Main] from its
// TestMain.
package wasmtest

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"spellcast/internal/testutil/process"
)

// LastWords is the line that a [Trapper] writes to its standard error.
const LastWords = "my wand has snapped"

// Player returns a tiny module that starts at once, and gives the usual answer to every question. It never attacks.
func Player() []byte { return Assemble("loop " + AnswerOnce() + " br 0 end") }

// Trapper returns a tiny module that writes [LastWords] to its standard error, and traps.
func Trapper() []byte { return Assemble(Print(Stderr, LastWords+"\n") + " unreachable") }

// Spinner returns a tiny module that answers one question, and then loops for ever.
func Spinner() []byte { return Assemble(AnswerOnce() + " loop br 0 end") }

// GoBot builds a bot that is written in Go, the first time that it is called, and returns the module's path. The bot
// stabs at every turn, so it beats a [Player]. Its source lists the arguments that make it misbehave.
// It takes seconds to compile, and far longer under the race detector.
func GoBot(tb process.TB) string {
	tb.Helper()
	return process.Module(tb, "spellcast/internal/testutil/wasmtest/testdata/gobot")
}

// File saves a module in a temporary folder, and returns its path.
func File(tb process.TB, module []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "bot.wasm")
	if err := os.WriteFile(path, module, 0o600); err != nil {
		tb.Fatalf("%v", err)
	}
	return path
}

// These are the file descriptors that a module can write to.
const (
	Stdout = 1
	Stderr = 2
)

// These are the addresses that the instructions below use. The iovec of each read or write is at address 0.
const (
	countAddress   = 8
	textAddress    = 16
	requestAddress = 1024
)

// Print returns instructions for [Assemble] that write a short text.
func Print(fd int, text string) string {
	var code strings.Builder
	for i, b := range []byte(text) {
		fmt.Fprintf(&code, "i32.const %d i32.const %d i32.store ", textAddress+i, b)
	}
	return code.String() + Write(fd, textAddress, len(text))
}

// Write returns instructions for [Assemble] that write a range of the module's memory.
func Write(fd, address, length int) string {
	return transfer("$fd_write", fd, constant(address), constant(length))
}

// ReadRequest returns instructions for [Assemble] that read a line, or return from the function if the input has ended.
func ReadRequest() string {
	const end = 0 // This local holds the address at which the bytes read so far end.
	return fmt.Sprintf(`
		i32.const %[1]d local.set %[2]d
		loop
			%[3]s
			i32.const %[4]d i32.load i32.eqz if return end
			i32.const %[4]d i32.load local.get %[2]d i32.add local.tee %[2]d
			i32.const 1 i32.sub i32.load8_u i32.const 10 i32.ne br_if 0
		end `, requestAddress, end, transfer("$fd_read", 0, local(end), constant(4096)), countAddress)
}

// AnswerOnce returns instructions for [Assemble] that read a request, and give its usual answer.
// The reply is the start of the request's own question, with the key "usual" changed to "answer".
func AnswerOnce() string {
	const question, usual, seconds = 1, 2, 3 // These locals hold addresses in the request.
	return ReadRequest() +
		find(question, `estion":`) + find(usual, `"usual":`) + find(seconds, `,"second`) +
		printBetween(question, len(`estion":`), usual) + Print(Stdout, `"answer":`) +
		printBetween(usual, len(`"usual":`), seconds) + Print(Stdout, "}\n")
}

// find returns instructions that set a local to the address at which eight bytes first occur in the request.
func find(index int, eightBytes string) string {
	return fmt.Sprintf(`
		i32.const %[1]d local.set %[2]d
		loop local.get %[2]d i32.const 1 i32.add local.tee %[2]d i64.load i64.const %[3]d i64.ne br_if 0 end `,
		requestAddress, index, binary.LittleEndian.Uint64([]byte(eightBytes)))
}

// printBetween returns instructions that write the bytes between the addresses in two locals, but for the first few.
func printBetween(from, skip, to int) string {
	address := local(from) + constant(skip) + "i32.add "
	return transfer("$fd_write", Stdout, address, local(to)+address+"i32.sub ")
}

// transfer returns instructions that call $fd_read or $fd_write, given those that compute an address and a length.
func transfer(function string, fd int, address, length string) string {
	return fmt.Sprintf(`
		i32.const 0 %s i32.store
		i32.const 4 %s i32.store
		i32.const %d i32.const 0 i32.const 1 i32.const %d call %s drop `, address, length, fd, countAddress, function)
}

func constant(value int) string { return fmt.Sprintf("i32.const %d ", value) }
func local(index int) string    { return fmt.Sprintf("local.get %d ", index) }
