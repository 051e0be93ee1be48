//go:build !race

package app_test

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/store"
	"spellcast/internal/local"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/backend/desktop"
	"spellcast/ui/internal/input"
)

func TestARatedDuelFromItsBeginningToItsVoidedRematch(t *testing.T) {
	club := clubtest.Start(t)
	ann, bob := club.SignUp("Ann"), club.SignUp("Bob")
	w := openMemberWindow(t, ann)
	w.enterHall()
	first := bob.Challenge(ann, clubtest.RatedLive)
	w.waitForText("Choose your gestures")
	w.checkEverySize("a rated duel", "Rated", "!Hint", "!Slow", "!challenged you")

	w.click("Menu", "Back to the hall")
	w.expect("2 minutes, your wizard forfeits")
	w.click("Leave", "My duels")
	w.waitForText("Live, and the clock is running")
	if unfinished := w.backend.Unfinished(); len(unfinished) > 0 {
		t.Errorf("the menu would offer to continue %q", unfinished[0].Description())
	}
	w.click("Play")

	rival := bob.Sit(first)
	w.move("sd")
	rival.Move("W-")
	w.waitForText("Turn 2")
	rival.Resign()
	ended := ann.WaitForEnd(first)
	own, other := ended.Players[w.view().You-1].Change, ended.Players[2-w.view().You].Change
	rating := fmt.Sprintf("Your rating: %d? (+%d)", own.After, own.After-own.Before)
	w.waitForText(fmt.Sprintf("Bob: %d? (−%d)", other.After, other.Before-other.After))
	w.checkEverySize("a rated duel's end", "Victory", rating, "Rematch", "To the hall", "!Wins:")
	w.waitUntil("the duel to be saved and counted", func() bool {
		stored, _ := w.backend.UpdateProfile()
		return len(stored.Counted) == 1 && len(w.backend.ListDuels()) == 1
	})

	rival.Close()
	w.click("Rematch")
	w.waitForText("It begins when Bob accepts.")
	bob.Must(clubwire.Rematch{Duel: first})
	w.waitForText("Choose your gestures")
	second := clubtest.WaitFor(bob, "the rematch", func(b clubwire.Began) bool { return b.Duel.ID != first }).Duel.ID

	club.MakeAdmin("Bob")
	bob.Must(clubwire.Void{Duel: second})
	w.waitForText("An admin has voided the duel.")
	w.expect("The duel has no result", "My duels", "!Victory")
	if duels := w.backend.ListDuels(); len(duels) != 1 {
		t.Errorf("the past duels are %q", duels)
	}
}

func TestALiveDuelWaitsForAPlayerWhoIsBusy(t *testing.T) {
	club := clubtest.Start(t)
	ann, bob := club.SignUp("Ann"), club.SignUp("Bob")
	w := openMemberWindow(t, ann)
	w.enterHall()
	w.Play("Ann", duel.Terms{Seats: []duel.Place{{}, {Bot: "apprentice"}}})
	w.waitForQuestion()
	w.SetFocused(false)
	id := bob.Challenge(ann, clubtest.Live)
	w.waitForText("Bob is waiting for you in a live duel")
	w.waitUntil("a notification", func() bool {
		return slices.Contains(w.backend.notified(), "Your duel against Bob has begun.")
	})
	w.click("Go to the duel")
	w.waitForRival("Bob")
	w.waitForQuestion()
	w.expect("Hint", "!Rated")

	rival := bob.Sit(id)
	clubtest.Await[netclient.Asked](rival)
	rival.Resign()
	w.waitForText("Damage by source")
	bob.Must(clubwire.Rematch{Duel: id})
	w.waitForText("Bob wants a rematch.")
	w.expect("!rating")
	w.click("Rematch")
	w.waitForText("Choose your gestures")

	ann.Must(clubwire.SignOut{})
	w.waitForText("You are signed out")
	if w.Board() != nil {
		t.Error("the duel is still on the board")
	}
}

func TestSlowDuelsAreSavedAndPlayedInTurn(t *testing.T) {
	club := clubtest.Start(t)
	ann, bob, cy := club.SignUp("Ann"), club.SignUp("Bob"), club.SignUp("Cy")
	againstBob := bob.Challenge(ann, clubtest.RatedSlow)
	club.Advance(time.Minute)
	cy.Challenge(ann, clubtest.Slow)
	w := openMemberWindow(t, ann)
	w.SetFocused(false)
	w.enterHall()
	w.click("My duels")
	w.typeText("n")
	w.waitForRival("Bob")
	w.waitForQuestion()
	w.waitUntil("an hour to pass", func() bool {
		if w.shows("3 days left") { // The table may describe itself again, by the club's clock.
			w.clockOffset += time.Hour
		}
		return w.shows("2 days 23 hours left")
	})
	w.expect("Rated · Slow", "Next duel (1)", "!Away")
	w.checkEverySize("a slow duel", "Rated", "Slow")
	w.typeText("?")
	w.expect("go to the next that waits")
	w.checkEverySize("the keys of a slow duel")
	w.press(input.Escape)

	deliver := w.backend.delayAnswers()
	w.move("sd")
	w.checkEverySize("an unsaved move", "Your move is not saved yet.")
	w.typeText("n")
	w.clockOffset += 2 * time.Second
	w.waitForText("You go on as soon as the club has saved it.")
	deliver()
	w.waitForRival("Cy")
	w.move("wp")
	w.waitForText("Your move is saved. Waiting for Cy…")
	w.waitForText("To the hall")
	w.checkEverySize("a saved move", "Your move is saved.")
	w.typeText("n")
	w.expect("No other duel is waiting for your move.")

	rival := bob.Sit(againstBob)
	rival.Move("F-")
	w.waitForText("Next duel (1)")
	w.waitUntil("a notification", func() bool { return len(w.backend.notified()) > 0 })
	w.Prefs.Animation = settings.Defaults().Animation
	now := time.Now().Add(w.clockOffset)
	w.click("Next duel (1)")
	process.Eventually(t, "the duel against Bob", func() bool {
		w.Step(now, w.bounds, nil) // The stage's time stands still, however slow the machine is.
		return w.Board() != nil && w.Board().IsPlanning()
	})
	playFor := func(duration time.Duration) {
		for end := now.Add(duration); now.Before(end); now = now.Add(500 * time.Millisecond) {
			w.Step(now, w.bounds, nil)
		}
	}
	w.GUI.IsArtLoading = true
	playFor(5 * time.Second)
	w.expect("Turn 1", "The spells fly")
	w.GUI.IsArtLoading = false
	playFor(5 * time.Second)
	w.expect("Turn 2", "Choose your gestures")
	w.clockOffset += 10 * time.Second
	if got := w.lastGestures(w.view().You); got != "SD" {
		t.Errorf("the club has kept the gestures %s", got)
	}

	w.click("Menu", "Back to the hall")
	w.expect("My duels", "!Leave the duel?")
	rival.Resign()
	w.waitForText("You have won your duel against Bob. Your rating: ")
	w.waitUntil("the duel to be saved and counted", func() bool {
		stored, _ := w.backend.UpdateProfile()
		return len(stored.Counted) == 1 && len(w.backend.ListDuels()) == 1
	})
	cy.Must(clubwire.Offer{Terms: clubtest.Live, To: "Ann"})
	w.waitForText("Cy has challenged you.")
	w.waitUntil("a second notification", func() bool { return len(w.backend.notified()) > 1 })
	want := []string{"It is your move against Bob.", "You are challenged by Cy."}
	if got := w.backend.notified(); !slices.Equal(got, want) {
		t.Errorf("the notifications are %q", got)
	}
}

func TestASlowDuelOutlastsARestartOfTheClub(t *testing.T) {
	club := clubtest.Start(t)
	ann, bob := club.SignUp("Ann"), club.SignUp("Bob")
	bob.Challenge(ann, clubtest.Slow)
	w := openMemberWindow(t, ann)
	w.enterHall()
	w.click("My duels", "Play")
	w.waitForQuestion()
	club.Stop()
	w.waitForText("Trying again…")
	w.move("sd")
	w.expect("Your move is not saved yet.")
	club.Restart()
	w.waitForText("Your move is saved.")
	w.expect("!stopp")
}

func TestAMoveThatTheClubCannotSaveIsAskedForAgain(t *testing.T) {
	club := clubtest.Start(t)
	ann, bob, cy := club.SignUp("Ann"), club.SignUp("Bob"), club.SignUp("Cy")
	bob.Challenge(ann, clubtest.Slow)
	club.Advance(time.Minute)
	cy.Challenge(ann, clubtest.Slow)
	w := openMemberWindow(t, ann)
	w.enterHall()
	w.typeText("n")
	w.waitForRival("Bob")
	w.waitForQuestion()

	database, err := sql.Open("sqlite", filepath.Join(club.Config.Dir, store.FileName)+"?_pragma=busy_timeout(60000)")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = database.Close() }()
	execute := func(statement string) {
		if _, err := database.ExecContext(t.Context(), statement); err != nil {
			t.Fatal(err)
		}
	}
	execute("CREATE TRIGGER refuse BEFORE INSERT ON moves BEGIN SELECT RAISE(ABORT, 'the disk is full'); END")
	deliver := w.backend.delayAnswers()
	w.move("sd")
	w.typeText("n")
	deliver()
	w.waitForText("your move was not saved")
	w.checkEverySize("a refused move", "not saved", "End turn", "!Your move is saved")
	w.waitForRival("Bob") // The wish to go to the next duel has been dropped.

	execute("DROP TRIGGER refuse")
	w.press(input.Enter)
	w.waitForText("Your move is saved. Waiting for Bob…")
	w.expect("!not saved")
}

func TestDuelsThatEndWhileTheGameIsClosedAreAnnouncedSavedAndCountedOnce(t *testing.T) {
	club := clubtest.Start(t)
	ann, bob := club.SignUp("Ann"), club.SignUp("Bob")
	bob.Beat(ann, clubtest.Slow) // This is before the session's first window, and so is no news.
	home := homeSignedInAs(t, ann)
	// visit opens the game, waits until it has stored the latest result and that many duels, and closes it.
	visit := func(news string, duels int) {
		t.Helper()
		finished := clubtest.Ask[clubwire.Finished](ann, clubwire.ListFinished{}).Duels
		bySettling := func(a, b clubwire.Duel) int { return a.SettledAt().Compare(b.SettledAt()) }
		latest := slices.MaxFunc(finished, bySettling).SettledAt()
		p := newPlayerWithoutAnimation(t, home)
		if news != "" {
			p.waitForText(news)
		}
		machine := desktop.New(&local.Machine{Home: home})
		machine.LoadProfile()
		p.waitUntil("the duels to be saved and counted", func() bool {
			clubs, _ := machine.RememberedClubs()
			stored, _ := machine.UpdateProfile()
			isUpToDate := len(clubs) == 1 && clubs[0].ResultsUntil.Equal(latest)
			return isUpToDate && len(stored.Counted) == duels && len(machine.ListDuels()) == duels
		})
		p.expect("!You have lost")
		if err := errors.Join(p.Close(), machine.Close()); err != nil {
			t.Fatal(err)
		}
		club.Advance(time.Minute)
	}
	visit("", 0)

	rated := ann.Beat(bob, clubtest.RatedSlow)
	visit("You have won your duel against Bob. Your rating: 1662? (+162).", 1)

	ann.Beat(bob, clubtest.Slow)
	bob.Beat(ann, clubtest.Slow)
	visit("There is news of 2 of your duels.", 3)

	club.MakeAdmin("Bob")
	bob.Must(clubwire.Void{Duel: rated.ID})
	visit("Your duel against Bob has been voided", 3)
}

func TestAMemberWhoSignsInAgainIsToldOfADuelThatEndedMeanwhile(t *testing.T) {
	club := clubtest.Start(t)
	ann, bob := club.SignUp("Ann"), club.SignUp("Bob")
	id := bob.Challenge(ann, clubtest.Slow)
	p := newPlayerInHall(t, ann)
	p.waitUntil("the search for results", func() bool { return strings.Contains(p.storedClubs(), "resultsUntil") })
	p.click("Account", "Sign out", "Sign out here")
	p.waitForText("New member")
	rival := bob.Sit(id)
	rival.Move("S-")
	rival.Resign()
	bob.WaitForEnd(id)
	p.paste("password", clubtest.Password)
	p.press(input.Enter)
	p.waitForText("You have won your duel against Bob.")
}

func TestFinishedDuelsAreReplayedAndSavedOnce(t *testing.T) {
	club := clubtest.Start(t)
	ann, bob := club.SignUp("Ann"), club.SignUp("Bob")
	won := ann.Beat(bob, clubtest.RatedLive)
	bob.Beat(ann, clubtest.Slow)
	w := openMemberWindow(t, ann)
	w.enterHall()
	w.click("My duels")
	w.waitForText("Replay")
	w.click("Replay")
	w.waitForRival("Bob")
	w.click("Menu", "Back to the hall", "Account", "Save my duels")
	w.waitForText("Added to Past duels, on the menu: 2 duels.")
	w.click("Done")

	club.MakeAdmin("Ann")
	ann.Must(clubwire.Rename{Name: "Bob", NewName: "Robert"})
	w.click("Save my duels")
	w.waitForText("has all your duels from this club already")
	if duels := w.backend.ListDuels(); len(duels) != 2 {
		t.Errorf("the past duels are %q", duels)
	}

	visitor := newPlayerWithoutAnimation(t, t.TempDir())
	visitor.click("Join a duel")
	visitor.typeText(club.URL + "#replay=99")
	visitor.press(input.Enter)
	visitor.waitForText("The duel cannot be replayed")
	visitor.press(input.Enter, input.Escape)
	visitor.click("Join a duel")
	visitor.typeText(fmt.Sprint(club.URL, "#replay=", won.ID))
	visitor.press(input.Enter)
	visitor.waitUntil("the replay", func() bool { return visitor.Board() != nil })
	visitor.press(input.End)
	visitor.expect("Ann wins", "Robert")
}

func TestAVisitorReplaysAFightOfTheLadderByALink(t *testing.T) {
	club := clubtest.Start(t, clubtest.WithoutWorkers)
	club.SignUp("Ann")
	entered := club.EnterBot(1, clubtest.FakeModule(""), fight.Conduct{})
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.OpenLink(club.URL + "#fight=99")
	p.waitForText("no fight 99")
	p.press(input.Enter)
	p.OpenLink(fmt.Sprint(club.URL, "#fight=", entered.Trial))
	p.waitUntil("the replay", func() bool { return p.Board() != nil })
	p.expect("Ann", "Apprentice")
}

func TestAVisitorWatchesByALinkAndHasNoRematch(t *testing.T) {
	club := clubtest.Start(t)
	ann, bob := club.SignUp("Ann"), club.SignUp("Bob")
	id := ann.Challenge(bob, clubtest.RatedLive)
	loser := bob.Sit(id)
	clubtest.Await[netclient.Asked](loser)
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.OpenLink(fmt.Sprint(club.URL, "#table=", id, "&watch"))
	p.waitForText("You are watching")
	p.expect("Rated", "!to talk")
	loser.Resign()
	p.waitForText("Damage by source")
	p.checkEverySize("a spectator's end screen", "Replay", "Main menu", "!Rematch", "!rating")
	p.click("See the board")
	p.expect("!Rematch")
}
