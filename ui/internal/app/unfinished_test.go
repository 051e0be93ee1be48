package app_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/netclient"
)

func TestAnUnreadableTicketIsNamedAndLeftAlone(t *testing.T) {
	for text, cause := range map[string]string{
		`{"format":1,"name":"An`:    "damaged",
		`{"format":1,"name":"Ann"}`: "token",
		`{"format":3}`:              "newer",
	} {
		home := t.TempDir()
		path := filepath.Join(home, "tickets", "seat.json")
		writeFile(t, path, text)
		p := newPlayer(t, home)
		p.waitForText("An unfinished duel")
		// A path or a cause may be broken over two lines.
		shown := strings.ReplaceAll(p.screenText(), " ", "")
		if !strings.Contains(shown, "seat.json") || !strings.Contains(shown, cause) {
			t.Errorf("for %s, the screen says %s", text, p.screenText())
		}
		p.click("Go on")
		p.step()
		p.expect("!An unfinished duel", "!Continue")
		_ = p.Close()
		if kept, _ := os.ReadFile(path); string(kept) != text {
			t.Errorf("%s was changed to %q", text, kept)
		}
	}
}

func TestJoiningNamesAnUnreadableTicketAtOnce(t *testing.T) {
	home := t.TempDir()
	writeFile(t, filepath.Join(home, "tickets", "seat.json"), `{"format":1,"name":"An`)
	p := newPlayerBeforeFirstFrame(t, home)
	p.Join(startServer(t, 0), netclient.Options{Name: "Ann"})
	p.waitForText("An unfinished duel")
	p.click("Go on")
	p.waitForText("Open seat")
}
