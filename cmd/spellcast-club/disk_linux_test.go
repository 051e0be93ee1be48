package main

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// A smallDisk is a file system of a few megabytes, which is mounted only in a namespace of its own.
type smallDisk struct {
	t *testing.T
	// pid is the ID of a process in the namespace, and dir is where the disk is mounted there.
	pid, dir string
}

func newSmallDisk(t *testing.T) smallDisk {
	t.Helper()
	dir := t.TempDir()
	if out, err := exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", dir).CombinedOutput(); err != nil {
		t.Skipf("a private disk needs user namespaces: %v: %s", err, out)
	}
	const script = `mount -t tmpfs -o size=6m tmpfs "$0" && echo ready && exec cat`
	holder := exec.Command("unshare", "-rm", "sh", "-c", script, dir)
	_, err := holder.StdinPipe() // The open pipe keeps cat running, but no longer than this process.
	must(t, err)
	process.FirstLine(t, holder)
	return smallDisk{t: t, pid: strconv.Itoa(holder.Process.Pid), dir: dir}
}

// command returns the program with those arguments, and with the disk as its data folder.
func (d smallDisk) command(args ...string) *exec.Cmd {
	enter := []string{"-U", "-m", "--preserve-credentials", "-t", d.pid, process.ClubBinary(d.t), "--data", d.dir}
	return exec.Command("nsenter", append(enter, args...)...)
}

func (d smallDisk) serve() (url string, cmd *exec.Cmd) {
	d.t.Helper()
	cmd = d.command("--web", ":0")
	return startServing(d.t, cmd), cmd
}

// outside returns the path by which this process reaches a file on the disk.
func (d smallDisk) outside(name string) string {
	return filepath.Join("/proc", d.pid, "root", d.dir, name)
}

func (d smallDisk) fill() {
	d.t.Helper()
	if err := os.WriteFile(d.outside("filler"), make([]byte, 6<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		d.t.Fatalf("filling the disk ended with %v", err)
	}
}

func (d smallDisk) makeRoom() { must(d.t, os.Remove(d.outside("filler"))) }

func waitForHealth(t *testing.T, url string, want int) {
	t.Helper()
	process.Eventually(t, "a health of "+http.StatusText(want), func() bool {
		status, _ := get(t, url+"health")
		return status == want
	})
}

func awaitNotice(seat *clubtest.Seat, want string) {
	for !strings.Contains(clubtest.Await[netclient.Notice](seat).Text, want) {
		continue
	}
}

// checkMoveIsRejected makes a move in a slow duel, and returns its question, which must be asked again.
func checkMoveIsRejected(t *testing.T, seat *clubtest.Seat) duel.Question {
	t.Helper()
	seat.Move("SD")
	asked := clubtest.Await[netclient.Asked](seat)
	if !strings.Contains(asked.Rejection, "your move was not saved") {
		t.Fatalf("the move has led to %+v", asked)
	}
	return asked.Question
}

// checkHistory checks all the gestures that a seat has seen the wizard with a name make.
func checkHistory(t *testing.T, seat *clubtest.Seat, name string, want ...string) {
	t.Helper()
	wizards := seat.View.Wizards()
	moves := wizards[slices.IndexFunc(wizards, func(b duel.Being) bool { return b.Name == name })].Moves
	isSame := func(move duel.Move, letters string) bool { return move.Gestures == dueltest.Gestures(letters) }
	if !slices.EqualFunc(moves, want, isSame) {
		t.Errorf("%s has made the moves %v, not %v", name, moves, want)
	}
}

// stop ends a club by a signal, and returns the error of its exit.
func stop(t *testing.T, club *exec.Cmd, signal os.Signal) error {
	t.Helper()
	must(t, club.Process.Signal(signal))
	return club.Wait()
}

func TestOnAFullDiskSlowMovesAreRejectedAndLiveDuelsGoOn(t *testing.T) {
	t.Parallel()
	disk := newSmallDisk(t)
	url, club := disk.serve()
	ann, bob := clubtest.SignUp(t, url, "Ann"), clubtest.SignUp(t, url, "Bob")
	slow, live := ann.Challenge(bob, clubtest.RatedSlow), ann.Challenge(bob, clubtest.RatedLive)
	annSlow, bobSlow, annLive, bobLive := ann.Sit(slow), bob.Sit(slow), ann.Sit(live), bob.Sit(live)
	playSavedTurn(bobSlow)
	waitForHealth(t, url, http.StatusOK)

	disk.fill()
	question := checkMoveIsRejected(t, annSlow) // Ann's move would have ended the turn, and so been shown to Bob.
	waitForHealth(t, url, http.StatusServiceUnavailable)
	annLive.Move("W-")
	awaitNotice(annLive, "This duel cannot be saved")
	bobLive.Move("W-")
	annLive.Move("S-")
	bobLive.Move("S-")
	bobLive.Move("F-")
	checkCommandFails(t, "disk is full", disk.command("backup", filepath.Join(disk.dir, "backup.db")))
	if files := listTree(t, disk.outside("")); strings.Contains(files, "backup") {
		t.Errorf("the failed backup has left %s", files)
	}

	disk.makeRoom()
	waitForHealth(t, url, http.StatusOK)
	answer := question.Usual
	answer.Gestures = dueltest.Gestures("FW")
	annSlow.Answer(question.ID, answer)
	clubtest.Await[netclient.Saved](annSlow)
	clubtest.Await[netclient.Asked](bobSlow)
	checkHistory(t, bobSlow, "Ann", "FW")

	// The live moves from while the disk was full have been written since, so even a crash keeps them.
	process.Kill(club)
	for _, seat := range []*clubtest.Seat{annSlow, bobSlow, annLive, bobLive} {
		seat.Close()
	}
	url, _ = disk.serve()
	annLive = sit(t, url, ann, live)
	clubtest.Await[netclient.CaughtUp](annLive)
	checkHistory(t, annLive, "Bob", "W-", "S-")
}

func TestAClubStopsAndStartsOnAFullDisk(t *testing.T) {
	t.Parallel()
	disk := newSmallDisk(t)
	url, club := disk.serve()
	ann, bob := clubtest.SignUp(t, url, "Ann"), clubtest.SignUp(t, url, "Bob")
	id := ann.Challenge(bob, clubtest.RatedSlow)
	annSeat, bobSeat := ann.Sit(id), bob.Sit(id)
	playSavedTurn(annSeat, bobSeat)
	annSeat.Close()
	bobSeat.Close()
	must(t, stop(t, club, syscall.SIGTERM))

	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		disk.fill()
		url, club = disk.serve()
		waitForHealth(t, url, http.StatusServiceUnavailable)
		annSeat = sit(t, url, ann, id)
		checkMoveIsRejected(t, annSeat)
		annSeat.Close()
		if err := stop(t, club, signal); err == nil {
			t.Errorf("after %v, the club reports no failure", signal)
		}
	}

	disk.fill()
	url, club = disk.serve()
	disk.makeRoom()
	waitForHealth(t, url, http.StatusOK)
	annSeat, bobSeat = sit(t, url, ann, id), sit(t, url, bob, id)
	playSavedTurn(annSeat, bobSeat)
	clubtest.Await[netclient.Asked](annSeat)
	checkHistory(t, annSeat, "Ann", "W-", "W-")
	must(t, stop(t, club, os.Interrupt))
}
