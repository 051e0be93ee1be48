package main

import (
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

func TestMain(m *testing.M) { process.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

// succeed runs the program to its end, and returns what it has printed.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	out, err := process.ClubCommand(t, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// checkFails runs the program, which must exit with status 1 and say what is wanted.
func checkFails(t *testing.T, want string, args ...string) {
	t.Helper()
	checkCommandFails(t, want, process.ClubCommand(t, args...))
}

func checkCommandFails(t *testing.T, want string, cmd *exec.Cmd) {
	t.Helper()
	process.Start(t, cmd)
	process.Eventually(t, "an error", func() bool { return strings.Contains(logOf(cmd), "spellcast-club: ") })
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(logOf(cmd), want) {
		t.Errorf("%v ended with %v, and should have said %q: %s", cmd.Args[1:], cmd.ProcessState, want, logOf(cmd))
	}
}

// logOf returns what a command that package process has started has written to its standard error so far.
func logOf(cmd *exec.Cmd) string { return cmd.Stderr.(*process.Log).String() }

// startServing starts a command that serves a club, and returns the URL that it prints.
func startServing(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	url, ok := strings.CutPrefix(process.FirstLine(t, cmd), "web on ")
	if !ok {
		t.Fatalf("the club printed %q", url)
	}
	return url
}

func get(t *testing.T, url string) (status int, body string) {
	t.Helper()
	response, err := http.Get(url)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(data)
}

// listTree returns the paths of everything beneath a folder, on one line.
func listTree(t *testing.T, dir string) string {
	t.Helper()
	var paths []string
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, strings.TrimPrefix(path, dir))
		return err
	}))
	return strings.TrimSpace(strings.Join(paths, " "))
}

func signIn(t *testing.T, url, name, password string) *clubtest.Member {
	t.Helper()
	m := clubtest.Connect(t, url)
	m.Enter(clubwire.SignIn{Name: name, Password: password})
	return m
}

// sit takes a member's seat in a duel at a URL, which is a new one each time that the club starts.
func sit(t *testing.T, url string, m *clubtest.Member, id int) *clubtest.Seat {
	t.Helper()
	return clubtest.Join(t, url, netclient.Options{Table: id, Session: m.Session()})
}

// playSavedTurn plays one turn of a slow duel, and waits until both moves have been acknowledged.
func playSavedTurn(seats ...*clubtest.Seat) {
	for _, seat := range seats {
		seat.Move("W-")
		clubtest.Await[netclient.Saved](seat)
	}
}
