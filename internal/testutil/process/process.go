// Package process runs the real spellcast program for tests.
package process

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// Timeout is how long a test waits before it calls something a hang.
const Timeout = 30 * time.Second

var built struct {
	sync.Mutex
	dir string
}

// Main runs a package's tests, and then removes the programs that they built.
func Main(m *testing.M) {
	m.Run()
	if built.dir != "" {
		_ = os.RemoveAll(built.dir)
	}
}

// Binary builds the program as it is shipped, once, and returns its path. The package's TestMain must call Main.
func Binary(tb testing.TB) string {
	tb.Helper()
	built.Lock()
	defer built.Unlock()
	if built.dir == "" {
		dir, err := os.MkdirTemp("", "spellcast-test-") //nolint:usetesting // it outlives the test that first asks
		if err != nil {
			tb.Fatal(err)
		}
		build := exec.Command("go", "build", "-o", filepath.Join(dir, "spellcast.exe"), "spellcast/cmd/spellcast")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			tb.Fatalf("%v\n%s", err, out)
		}
		built.dir = dir
	}
	return filepath.Join(built.dir, "spellcast.exe") // Windows needs the ending, and no other system minds it
}

// Command returns the program with those arguments, a home of its own, no display and no audio device.
func Command(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	return CommandIn(tb, tb.TempDir(), args...)
}

// CommandIn is Command with a given home.
func CommandIn(tb testing.TB, home string, args ...string) *exec.Cmd {
	tb.Helper()
	cmd := exec.Command(Binary(tb), args...)
	cmd.Env = append(os.Environ(), "SPELLCAST_HOME="+home, "DISPLAY=", "WAYLAND_DISPLAY=", "PULSE_SERVER=unix:"+os.DevNull, "ALSA_CONFIG_PATH="+os.DevNull)
	return cmd
}

// A Log is what a command has written to its standard error. It can be read while that runs.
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

// Start starts a command with a Log, and sees that it has ended before the test does.
func Start(tb testing.TB, cmd *exec.Cmd) {
	tb.Helper()
	var stderr Log
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if Kill(cmd); tb.Failed() {
			tb.Logf("%v said:\n%s", cmd.Args, &stderr)
		}
	})
}

// FirstLine starts a command and returns the first line that it prints.
func FirstLine(tb testing.TB, cmd *exec.Cmd) string {
	tb.Helper()
	out, err := cmd.StdoutPipe()
	if err != nil {
		tb.Fatal(err)
	}
	Start(tb, cmd)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		tb.Fatalf("%v printed nothing: %v", cmd.Args, err)
	}
	return strings.TrimSpace(line)
}

// Serve starts "spellcast serve" on a free port of the loopback, and returns its address.
func Serve(tb testing.TB, args ...string) (addr string, cmd *exec.Cmd) {
	tb.Helper()
	return ServeIn(tb, tb.TempDir(), args...)
}

// ServeIn is Serve with a given home.
func ServeIn(tb testing.TB, home string, args ...string) (addr string, cmd *exec.Cmd) {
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

// Records returns the paths of the duels that are saved in a home.
func Records(home string) []string {
	paths, _ := filepath.Glob(filepath.Join(home, "duels", "*.jsonl"))
	return paths
}

// Record returns the path of the only one.
func Record(tb testing.TB, home string) string {
	tb.Helper()
	paths := Records(home)
	if len(paths) != 1 {
		tb.Fatalf("the records are %v", paths)
	}
	return paths[0]
}

// Transcript returns how "spellcast replay" tells that duel, less the line that says when it was.
func Transcript(tb testing.TB, home string) string {
	tb.Helper()
	out, err := Command(tb, "replay", Record(tb, home), "--text").CombinedOutput()
	if err != nil {
		tb.Fatalf("%v\n%s", err, out)
	}
	_, story, _ := strings.Cut(string(out), "\n")
	return story
}

// Eventually waits for a condition, and fails the test if it never holds.
func Eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for start := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > Timeout {
			tb.Fatalf("this never came about: %s", what)
		}
	}
}
