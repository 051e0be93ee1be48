// Package process runs the real spellcast program, for tests and for the tools that measure or picture it.
package process

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// Timeout is how long to wait for something before treating it as a hang.
const Timeout = 30 * time.Second

// TB is the part of testing.TB that this package uses, so that a program which is not a test can supply it.
type TB interface {
	Helper()
	Cleanup(func())
	TempDir() string
	Failed() bool
	Logf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Command returns the program with those arguments, a new home directory, no display and no audio device.
func Command(tb TB, args ...string) *exec.Cmd {
	tb.Helper()
	return CommandIn(tb, tb.TempDir(), args...)
}

// CommandIn is like Command, but uses the given home directory.
func CommandIn(tb TB, home string, args ...string) *exec.Cmd {
	tb.Helper()
	cmd := exec.Command(Binary(tb), args...)
	cmd.Env = append(os.Environ(),
		"SPELLCAST_HOME="+home,
		"DISPLAY=",
		"WAYLAND_DISPLAY=",
		"PULSE_SERVER=unix:"+os.DevNull,
		"ALSA_CONFIG_PATH="+os.DevNull,
	)
	return cmd
}

// A Log holds what a command has written to its standard error. It may be read while the command runs.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *Log) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(data)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Start starts a command with a [Log] as its standard error. When the test ends the command is killed, and its
// log is printed if the test has failed.
func Start(tb TB, cmd *exec.Cmd) {
	tb.Helper()
	var stderr Log
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		tb.Fatalf("%v", err)
	}
	tb.Cleanup(func() {
		Kill(cmd)
		if tb.Failed() {
			tb.Logf("%v said:\n%s", cmd.Args, &stderr)
		}
	})
}

// FirstLine starts a command and returns the first line that it prints.
func FirstLine(tb TB, cmd *exec.Cmd) string {
	tb.Helper()
	out, err := cmd.StdoutPipe()
	if err != nil {
		tb.Fatalf("%v", err)
	}
	Start(tb, cmd)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		tb.Fatalf("%v printed nothing: %v", cmd.Args, err)
	}
	return strings.TrimSpace(line)
}

// Serve starts "spellcast serve" on a free port of the loopback, and returns its address.
func Serve(tb TB, args ...string) (addr string, cmd *exec.Cmd) {
	tb.Helper()
	return ServeIn(tb, tb.TempDir(), args...)
}

// ServeIn is like Serve, but uses the given home directory.
func ServeIn(tb TB, home string, args ...string) (addr string, cmd *exec.Cmd) {
	tb.Helper()
	cmd = CommandIn(tb, home, append([]string{"serve", "--listen", ":0"}, args...)...)
	addr, ok := strings.CutPrefix(FirstLine(tb, cmd), "listening on ")
	if !ok {
		tb.Fatalf("serve printed %q", addr)
	}
	return addr, cmd
}

// Kill ends a command as kill -9 does, and waits until it has gone.
func Kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

// Records returns the paths of the duels that are saved in a home directory.
func Records(home string) []string {
	paths, _ := filepath.Glob(filepath.Join(home, "duels", "*.jsonl"))
	return paths
}

// Record returns the path of the duel that is saved in a home directory. It fails unless there is exactly one.
func Record(tb TB, home string) string {
	tb.Helper()
	paths := Records(home)
	if len(paths) != 1 {
		tb.Fatalf("the records are %v", paths)
	}
	return paths[0]
}

// Transcript returns what "spellcast replay --text" prints for the only duel in a home directory, without the
// first line, which holds the date.
func Transcript(tb TB, home string) string {
	tb.Helper()
	out, err := Command(tb, "replay", Record(tb, home), "--text").CombinedOutput()
	if err != nil {
		tb.Fatalf("%v\n%s", err, out)
	}
	_, transcript, _ := strings.Cut(string(out), "\n")
	return transcript
}

// Eventually polls a condition until it holds, and fails the test if that takes longer than [Timeout].
func Eventually(tb TB, what string, holds func() bool) {
	tb.Helper()
	deadline := time.Now().Add(Timeout)
	for !holds() {
		if time.Now().After(deadline) {
			tb.Fatalf("timed out waiting for %s", what)
		}
		time.Sleep(2 * time.Millisecond)
	}
}
