package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

func TestAnInterruptedServerStopsAndNobodyWins(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt to one process")
	}
	socket := filepath.Join(t.TempDir(), "s")
	addr, server := process.Serve(t, "--bot", "apprentice", "--listen", "local:"+socket)
	client, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Ann", Patience: time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	for update := range client.Updates() {
		if _, asked := update.(netclient.Asked); asked {
			_ = server.Process.Signal(os.Interrupt)
		}
	}
	if err := server.Wait(); err != nil || client.Err() == nil {
		t.Errorf("the server ended with %v, and the client with %v", err, client.Err())
	}
	if _, err := os.Lstat(socket); err == nil {
		t.Error("the socket was left behind")
	}
}

func TestServeTakesSettingsFromAFileAndFlagsOverrideThem(t *testing.T) {
	config := filepath.Join(t.TempDir(), "server.toml")
	// The file has a byte order mark and CRLF line endings, as an editor on Windows might save it.
	writeFile(t, config, "\ufeff"+
		"Seats = 5\r\n"+
		"bots = [\"Apprentice\"]\r\n"+
		"turn-time = 90\r\n"+
		"password = \"frogs\"\r\n"+
		"listen = \"nowhere:x\"\r\n")
	addr, _ := process.Serve(t, "--config", config, "--seats", "4")
	process.Start(t, process.Command(t, "bot", addr, "--name", "Ann", "--password", "frogs"))
	process.Eventually(t, "the table being listed", func() bool {
		stdout, _, _ := run(t, "tables", addr, "--password", "frogs")
		return stdout == "Table 1: Ann, Apprentice (2 seats open, 1:30 a turn, password)\n"
	})
}

func TestServeNamesTheBadLineOfItsFile(t *testing.T) {
	config := filepath.Join(t.TempDir(), "server.toml")
	for text, want := range map[string]string{
		"seats = 2\npasword = 'x'": `line 2, "pasword = 'x'", sets nothing that is known`,
		"turn-time = 'soon'":       `line 1, "turn-time = 'soon'", cannot be read: "soon" is not a time`,
	} {
		writeFile(t, config, text)
		if _, stderr, code := run(t, "serve", "--config", config); code != 1 || !strings.Contains(stderr, want) {
			t.Errorf("exit %d: %s", code, stderr)
		}
	}
}
