package sandbox_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spellcast/internal/bot/external"
	"spellcast/internal/testutil/wasmtest"
)

// forever returns instructions that repeat others without end.
func forever(instructions string) string { return "loop " + instructions + " br 0 end " }

func TestAModuleThatFailsForfeitsWithTheReason(t *testing.T) {
	const outOfMemory = "needed over 768 MiB of memory"
	for name, c := range map[string]struct{ instructions, reason, log string }{
		"trap":       {"unreachable", "the module trapped", "unreachable"},
		"stray load": {"i32.const -4 i32.load drop", "the module trapped", "out of bounds memory access"},
		"return":     {"return", "the module exited in mid-duel", ""},
		"exit":       {"i32.const 2 call $proc_exit", "exited with an error", "exit status is 2"},
		"recursion":  {"call $_start", "the module trapped", "stack overflow"},
		"huge table": {"ref.func $_start i32.const 2000000000 table.grow drop", outOfMemory, ""},
		// The kernel allows this table of 800 MB, so the process has to notice it.
		"large table": {
			"ref.func $_start i32.const 100000000 table.grow drop " + forever(wasmtest.Print(wasmtest.Stdout, "\n")),
			outOfMemory, "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := start(t, wasmtest.File(t, wasmtest.Assemble(c.instructions)), "")
			err := b.ask(t, time.Minute)
			if err == nil || !strings.Contains(err.Error(), c.reason) || !strings.Contains(b.stderr.String(), c.log) {
				t.Errorf("the error is %v, and the log has %.500q", err, &b.stderr)
			}
		})
	}
}

func TestMemoryGrowsToItsLimitAndNoFurther(t *testing.T) {
	const growUntilRefused = "loop i32.const 1 memory.grow i32.const -1 i32.ne br_if 0 end "
	const trapUnless256MiB = "memory.size i32.const 4096 i32.ne if unreachable end "
	b := startAssembled(t, growUntilRefused+trapUnless256MiB+wasmtest.AnswerOnce())
	b.expectAnswer(t)
	b.expectAnswer(t)
	b.expectGoodConduct(t)
}

func TestAGoModuleThatAllocatesWithoutEndForfeits(t *testing.T) {
	b := start(t, wasmtest.GoBot(t), "allocate")
	b.expectAnswer(t)
	if err := b.ask(t, time.Minute); err == nil || !strings.Contains(b.stderr.String(), "out of memory") {
		t.Errorf("the error is %v, and the log has %.500q", err, &b.stderr)
	}
}

func TestAModuleForfeitsAtItsThirdLateAnswerInARow(t *testing.T) {
	for name, b := range map[string]*moduleBot{
		"spin":        startAssembled(t, forever("")),
		"sleep":       start(t, wasmtest.GoBot(t), "sleep"),
		"blank lines": startAssembled(t, forever(wasmtest.Print(wasmtest.Stdout, "\n\n\n"))),
		"stderr":      startAssembled(t, forever(wasmtest.Print(wasmtest.Stderr, "chatter\n"))),
	} {
		b.expectAnswer(t)
		var err error
		for err == nil && b.asked < 10 {
			err = b.ask(t, 10*time.Millisecond)
		}
		if bad := b.Close(); bad.Late != 3 || err == nil || !strings.Contains(err.Error(), "late with 3 answers") {
			t.Errorf("%s: %+v and %v", name, bad, err)
		}
	}
}

// writeMiB returns instructions that write the second MiB of memory, which holds no newline, to a file descriptor.
func writeMiB(fd int) string { return wasmtest.Write(fd, 1<<20, 1<<20) }

func TestAFloodOfOutputIsCutShort(t *testing.T) {
	b := startAssembled(t, wasmtest.ReadRequest()+
		strings.Repeat(writeMiB(wasmtest.Stderr), 3)+forever(writeMiB(wasmtest.Stdout)))
	b.expectAnswer(t)
	b.expectAnswer(t)
	bad := b.Close()
	log := b.stderr.String()
	if bad.Garbled != 1 || len(log) > external.MaxStderr+200 || !strings.Contains(log, "more bytes were dropped") {
		t.Errorf("%+v, and the log has %d bytes", bad, len(log))
	}
}

func TestAModuleHasNoFilesNoEnvironmentAndNoSockets(t *testing.T) {
	secret := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(secret, []byte("abracadabra"), 0o600); err != nil {
		t.Fatal(err)
	}
	b := start(t, wasmtest.GoBot(t), "probe '"+secret+"'")
	b.expectAnswer(t)
	b.expectAnswer(t)
	b.expectGoodConduct(t)
	const want = "read: false\nwrite: false\nlist: false\nenvironment: []\ndescriptors: [0 1 2]\nsockets: []\n"
	if left, _ := os.ReadFile(secret); b.stderr.String() != want || string(left) != "abracadabra" {
		t.Errorf("the file holds %q, and the module reports:\n%s", left, &b.stderr)
	}
}
