package compat

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

const (
	// releasedAddress is where the release's servers listened. It is a socket in the working directory, so a test can
	// serve the very address in a ticket without needing any particular port to be free.
	releasedAddress = "local:spellcast.sock"
	// releasedPassword is the password of those tables that have one.
	releasedPassword = "frogs"
)

// useOwnSocketDir changes to an empty working directory, in which releasedAddress belongs to this test alone.
func useOwnSocketDir(t *testing.T) {
	t.Helper()
	process.Binary(t) // It can be built only from inside the module.
	t.Chdir(t.TempDir())
}

// resumeOnlyDuel takes back the seat of the only unfinished duel in a home, as the menu's Continue does.
func resumeOnlyDuel(t *testing.T, home, wantDescription string) *local.TableConn {
	t.Helper()
	machine := &local.Machine{Home: home, Executable: process.Binary(t)}
	tickets := machine.Unfinished()
	if len(tickets) != 1 || tickets[0].Name != "Ann" || tickets[0].Description != wantDescription {
		t.Fatalf("the unfinished duels are %+v", tickets)
	}
	seat, err := machine.Resume(t.Context(), tickets[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	return seat
}

// playToEnd stabs in every turn until the duel is over, and then leaves the table. It returns the last view, and the
// table as the server last described it.
func playToEnd(t *testing.T, seat *local.TableConn) (*duel.View, duel.Table) {
	t.Helper()
	view := &duel.View{}
	defer seat.Close(view, false)
	timeout := time.AfterFunc(process.Timeout, seat.Client.Close)
	defer timeout.Stop()

	var table duel.Table
	for update := range seat.Updates() {
		switch u := update.(type) {
		case netclient.Standing:
			table = u.Table
		case netclient.Happened:
			if err := view.Apply(u.Event); err != nil {
				t.Fatal(err)
			}
		case netclient.Asked:
			answer := u.Question.Usual
			if _, ok := u.Question.Ask.(duel.AskGestures); ok {
				answer = duel.Answer{Gestures: duel.Gestures{Left: duel.Knife}}
			}
			seat.Answer(u.Question.ID, answer)
		case netclient.Recorded:
			return view, table
		}
	}
	t.Fatalf("the duel did not end: %v", seat.Err())
	return nil, table
}

// checkFirstGestures checks the gestures with which the view's own wizard began the duel.
func checkFirstGestures(t *testing.T, view *duel.View, want ...string) {
	t.Helper()
	var got []string
	for _, move := range view.Being(view.You).Moves {
		got = append(got, move.Gestures.Left.String()+move.Gestures.Right.String())
	}
	if len(got) <= len(want) || !slices.Equal(got[:len(want)], want) {
		t.Errorf("the gestures are %v, which do not go on from %v", got, want)
	}
}

// checkPlayedOn checks that a home has one record, of a finished duel, which begins with every turn that the release
// narrated in the named transcript.
func checkPlayedOn(t *testing.T, home, transcriptName string) {
	t.Helper()
	const unfinishedNote = "The duel is not over"
	released := string(readFile(t, releasedPath(transcriptName)))
	wantPrefix, _, _ := strings.Cut(released, "\n"+unfinishedNote)

	got := output(t, process.Command(t, "replay", process.Record(t, home), "--text"))
	isFinished := !strings.Contains(got, unfinishedNote) && !strings.Contains(got, "forfeit")
	if !strings.HasPrefix(got, wantPrefix) || !isFinished {
		t.Errorf("the duel was not played to its end from where %s stops:\n%s", transcriptName, got)
	}
}

// waitForTableToClose waits until a hosted table's server has removed the table, which is the last thing that it does.
func waitForTableToClose(t *testing.T, home string) {
	t.Helper()
	process.Eventually(t, "the table closing", func() bool {
		files, err := os.ReadDir(filepath.Join(home, "tables"))
		return err == nil && len(files) == 0
	})
}

// checkPasswordIsNeeded checks that the server admits a spectator with the release's password, and with no other.
func checkPasswordIsNeeded(t *testing.T) {
	t.Helper()
	for password, want := range map[string]bool{releasedPassword: true, "toads": false} {
		options := netclient.Options{Name: "Cy", Watch: true, Password: password}
		client, err := netclient.Dial(t.Context(), releasedAddress, options)
		if err != nil {
			t.Fatal(err)
		}
		_, admitted := (<-client.Updates()).(netclient.Seated)
		client.Close()
		if admitted != want {
			t.Errorf("with the password %q, admitted is %v: %v", password, admitted, client.Err())
		}
	}
}

func TestPausedSoloDuelIsPlayedOn(t *testing.T) {
	home := copyReleasedDir(t, "paused/solo")
	view, _ := playToEnd(t, resumeOnlyDuel(t, home, "against the apprentice"))
	checkFirstGestures(t, view, "SW", "FP", "W-", "SK")
	checkPlayedOn(t, home, "paused/solo.txt")
}

func TestPausedHostedTableIsPlayedOn(t *testing.T) {
	useOwnSocketDir(t)
	home := copyReleasedDir(t, "paused/hosted")
	seat := resumeOnlyDuel(t, home, "at a table of 2 wizards hosted here")
	checkPasswordIsNeeded(t)
	view, table := playToEnd(t, seat)
	waitForTableToClose(t, home)

	if table.Limit != 50 || !table.Hints || !table.Locked {
		t.Errorf("the table has lost its terms: %+v", table)
	}
	checkFirstGestures(t, view, "SW", "DP", "SK", "F-")
	// There is only one record if the window has recognised its own unfinished copy, and removed it.
	checkPlayedOn(t, home, "paused/hosted.txt")
}

func TestPausedServerAndBotPlayOn(t *testing.T) {
	useOwnSocketDir(t)
	serverHome := copyReleasedDir(t, "paused/server")
	botHome := copyReleasedDir(t, "paused/bot")
	process.ServeIn(t, serverHome, "--listen", releasedAddress, "--bot", "apprentice", "--password", releasedPassword)

	// The bot is given no name, so it can be Bob only by finding its ticket.
	got := output(t, process.CommandIn(t, botHome,
		"bot", releasedAddress, "--level", "archmage", "--move-time", "20ms", "--password", releasedPassword))
	if !strings.HasPrefix(got, "Bob ") {
		t.Errorf("the bot printed %q", got)
	}
	checkPlayedOn(t, serverHome, "paused/server.txt")
}
