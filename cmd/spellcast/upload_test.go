package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/club/fight"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/wasmtest"
)

// wantUploadToFail runs "spellcast upload" with a home and a standard input, and checks its failure.
func wantUploadToFail(t *testing.T, home, input string, args []string, parts ...string) {
	t.Helper()
	cmd := process.CommandIn(t, home, append([]string{"upload"}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	output, _ := cmd.CombinedOutput() // The exit code tells of any failure.
	for _, part := range parts {
		if cmd.ProcessState.ExitCode() != 1 || !bytes.Contains(output, []byte(part)) {
			t.Errorf("upload %q: want exit 1 and %q, got %v:\n%q", args, part, cmd.ProcessState, output)
		}
	}
}

// homeSignedIn returns a home in which the window has remembered a session.
func homeSignedIn(t *testing.T, clubURL, session string) string {
	home := t.TempDir()
	writeFile(t, filepath.Join(home, "clubs.json"),
		fmt.Sprintf(`{"format":1,"clubs":[{"url":%q,"member":"Ann","session":%q}]}`, clubURL, session))
	return home
}

func TestUploadSignsInAndPrintsTheVerdict(t *testing.T) {
	c := clubtest.Start(t)
	signedIn := homeSignedIn(t, c.URL, c.SignUp("Ann").Session())
	signedOut := homeSignedIn(t, c.URL, "an old session")
	c.SignUp("Bob")
	loud := wasmtest.Assemble(wasmtest.Print(wasmtest.Stderr, "\x1b[2Jone\n\ttwo\a\n") + " unreachable")
	bad := []string{c.URL, wasmtest.File(t, loud)}

	wantUploadToFail(t, t.TempDir(), "", bad, "standard input has no name and password")
	wantUploadToFail(t, t.TempDir(), "Ann\na wrong one\n", bad, "That is not the password.")
	wantUploadToFail(t, signedOut, "Ann\r\n"+clubtest.Password+"\r\n", bad, "Version 1 of Ann's bot has not passed",
		"the module trapped", "| [2Jone\n|  two\n", c.URL+"ladder/fights/1\n")
	wantUploadToFail(t, signedIn, clubtest.Password, append(bad, "--name", "bob"), "Version 1 of Bob's bot")
	wantUploadToFail(t, signedIn, "", bad, "Version 2 of Ann's bot")
}

func TestUploadWaitsForAWorker(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	home := homeSignedIn(t, c.URL, c.SignUp("Ann").Session())
	cmd := process.CommandIn(t, home, "upload", c.URL, wasmtest.File(t, wasmtest.Player()))
	var output process.Log
	cmd.Stdout = &output
	cmd.Stderr = &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	process.Eventually(t, "the command to wait", func() bool { return strings.Contains(output.String(), "no worker") })
	c.FinishFight(1, fight.Conduct{})
	if err := cmd.Wait(); err != nil || !strings.Contains(output.String(), "has passed its trial") {
		t.Errorf("%v: %s", err, output.String())
	}
}

func TestUploadSendsItsSecretsOnlyToAClubOverAPrivateLink(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/moved/ladder", "/club/ladder/api/bots":
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		case "/club/ladder":
			w.Header().Set("Spellcast-Club", "1")
		case "/other/ladder":
		default:
			t.Errorf("the command has asked for %s", r.URL)
		}
	}))
	defer server.Close()
	module := wasmtest.File(t, wasmtest.Player())
	for address, want := range map[string]string{
		server.URL + "/moved": "follows no redirect",
		server.URL + "/club":  "follows no redirect",
		server.URL + "/other": "no club answers",
		// This address does not name the loopback, although it leads to the test's own server.
		strings.Replace(server.URL, "127.0.0.1", "0.0.0.0", 1): "never sent over an unencrypted link",
	} {
		wantUploadToFail(t, t.TempDir(), "Ann\npassword\n", []string{address, module}, want)
	}
	wantUploadToFail(t, t.TempDir(), "", []string{server.URL, "main.go"}, "main.go: the file is not a WebAssembly")
	wantUploadToFail(t, t.TempDir(), "", []string{server.URL, "none.wasm"}, "none.wasm: ")
}
