package main

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// storedTurn returns the turn that a duel has reached in the database of a data folder.
func storedTurn(t *testing.T, dir string, id int) int {
	t.Helper()
	db, err := store.Open(dir)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	d, err := db.Duel(id)
	must(t, err)
	return d.Turn
}

func TestABackupTakenDuringPlayIsRestoredAndPlayedOn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	url, club := process.ServeClub(t, dir)
	ann, bob := clubtest.SignUp(t, url, "Ann"), clubtest.SignUp(t, url, "Bob")
	id := ann.Challenge(bob, clubtest.RatedSlow)
	annSeat, bobSeat := ann.Sit(id), bob.Sit(id)
	playSavedTurn(annSeat, bobSeat)

	backup := filepath.Join(t.TempDir(), "Ann's 100% backup?.db")
	if runtime.GOOS == "windows" {
		backup = strings.ReplaceAll(backup, "?", "")
	}
	backingUp := process.ClubCommand(t, "backup", backup, "--data", dir)
	must(t, backingUp.Start())
	done := make(chan error, 1)
	go func() { done <- backingUp.Wait() }()
	turn := 2
	for ; len(done) == 0 && turn < 50; turn++ {
		playSavedTurn(annSeat, bobSeat)
	}
	must(t, <-done)
	playSavedTurn(annSeat, bobSeat)
	turn++

	if info, err := os.Stat(backup); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the backup is %v: %v", info, err)
	}
	checkFails(t, "it exists already", "backup", backup, "--data", dir)
	checkFails(t, "a club is running", "restore", backup, "--data", dir)
	if files := listTree(t, filepath.Dir(backup)); files[1:] != filepath.Base(backup) {
		t.Errorf("the backup's folder holds %s", files)
	}

	// After a crash, the latest moves are only in the write-ahead log, which must go aside with the database.
	annSeat.Close()
	bobSeat.Close()
	process.Kill(club)
	_, oldDir, _ := strings.Cut(succeed(t, "restore", backup, "--data", dir), "The data that it replaces is in ")
	if got := storedTurn(t, dir, id); got < 2 || got >= turn {
		t.Errorf("the restored duel is in turn %d, and the lost one in turn %d", got, turn)
	}
	elsewhere := filepath.Join(t.TempDir(), "new", "data")
	succeed(t, "restore", filepath.Join(oldDir, store.FileName), "--data", elsewhere)
	if got := storedTurn(t, elsewhere, id); got != turn {
		t.Errorf("the data that was kept aside is in turn %d, not %d", got, turn)
	}

	// The backup may have caught a move of Ann's, so she answers whatever she is asked.
	url, _ = process.ServeClub(t, dir)
	ann = signIn(t, url, "Ann", clubtest.Password)
	annSeat, bobSeat = ann.Sit(id), sit(t, url, bob, id)
	go func() {
		for update := range annSeat.Updates() {
			if asked, ok := update.(netclient.Asked); ok {
				annSeat.Answer(asked.Question.ID, asked.Question.Usual)
			}
		}
	}()
	bobSeat.Move("S-")
	bobSeat.Move("D-")
	bobSeat.Resign()
	if ended := ann.WaitForEnd(id); ended.State != clubwire.Played || ended.Players[ended.Winner-1].Name != "Ann" {
		t.Errorf("the restored duel has ended as %+v", ended)
	}
}

func TestRestoreRefusesWhatIsNoSoundBackup(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	db, err := store.Open(dir)
	must(t, err)
	must(t, db.Close())
	good := filepath.Join(t.TempDir(), "good.db")
	succeed(t, "backup", good, "--data", dir)
	data, err := os.ReadFile(good)
	must(t, err)
	// newFile returns the path of a file with those contents, on which the SQL statement, if any, has been run.
	newFile := func(contents []byte, statement string) string {
		path := filepath.Join(t.TempDir(), "bad.db")
		must(t, os.WriteFile(path, contents, 0o600))
		if statement != "" {
			file, err := sql.Open("sqlite", path)
			must(t, err)
			_, err = file.Exec(statement)
			must(t, err)
			must(t, file.Close())
		}
		return path
	}
	damaged := bytes.Clone(data)
	clear(damaged[2*4096 : 3*4096])

	filesBefore := listTree(t, dir)
	dataBefore, err := os.ReadFile(filepath.Join(dir, store.FileName))
	must(t, err)
	for path, want := range map[string]string{
		good + ".missing":                           "cannot restore",
		t.TempDir():                                 "it is not a file",
		newFile(nil, ""):                            "it is not a club's backup",
		newFile(data[:len(data)/2], ""):             "cannot be read as a club's backup",
		newFile(damaged, ""):                        "it is damaged",
		newFile(nil, "CREATE TABLE members (name)"): "it is not a club's backup",
		newFile(data, "UPDATE goose_db_version SET version_id = 999 WHERE id > 1"): "a newer spellcast-club",
	} {
		checkFails(t, want, "restore", path, "--data", dir)
	}
	dataAfter, err := os.ReadFile(filepath.Join(dir, store.FileName))
	must(t, err)
	if files := listTree(t, dir); files != filesBefore || !bytes.Equal(dataAfter, dataBefore) {
		t.Errorf("the data has changed; the folder held %s, and holds %s", filesBefore, files)
	}
}
