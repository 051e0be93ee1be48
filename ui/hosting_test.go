package ui_test

import (
	"bytes"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/scene"
)

// A room is four players at one desktop.
type room struct {
	*xvfb.Display
	t    *testing.T
	home string
	// env gives it an audio device, unless it is empty.
	env string
}

var four = []string{"Blue", "Red", "Green", "Amber"}

func openRoom(t *testing.T) *room {
	t.Helper()
	r := &room{xvfb.Open(t, 1920, 1080), t, t.TempDir(), ""}
	if err := os.WriteFile(filepath.Join(r.home, "settings.toml"), []byte(`animation = "off"`), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { // one may be starting another just then, which would write in the home as it is removed
		process.Eventually(t, "every process ending", func() bool {
			left := r.processes("")
			r.signal("", syscall.SIGKILL)
			return left == nil
		})
	})
	return r
}

func (r *room) start(args ...string) {
	if r.env == "" {
		args = append(args, "--mute")
	}
	cmd := process.CommandIn(r.t, r.home, args...)
	cmd.Env = append(cmd.Env, r.Env(), r.env)
	process.Start(r.t, cmd)
}

// processes returns those that have this room's home, and that word in their command.
func (r *room) processes(word string) (pids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*")
	for _, path := range paths {
		env, _ := os.ReadFile(path + "/environ")
		command, _ := os.ReadFile(path + "/cmdline")
		if bytes.Contains(env, []byte("SPELLCAST_HOME="+r.home+"\x00")) && bytes.Contains(command, []byte(word)) {
			pid, _ := strconv.Atoi(filepath.Base(path))
			pids = append(pids, pid)
		}
	}
	return pids
}

func (r *room) signal(word string, signal os.Signal) {
	for _, pid := range r.processes(word) {
		if p, err := os.FindProcess(pid); err == nil {
			_ = p.Signal(signal)
		}
	}
}

func (r *room) awaitEmpty() {
	r.t.Helper()
	process.Eventually(r.t, "every process ending", func() bool { return r.processes("") == nil })
}

// play waits until a wizard's window wants gestures for an empty slot, types them, and waits until it has sent them.
func (r *room) play(seat int, letters string) {
	r.t.Helper()
	var ring, slot image.Point
	process.Eventually(r.t, four[seat]+"'s turn", func() bool {
		place, _ := r.Select(four[seat] + " - Spellcast")
		lanes := board.Arrange(scene.Rect{W: float64(place.Dx()), H: float64(place.Dy())}, 5, duel.ID(seat+1)).Lanes
		tile := lanes[4].Tile(duel.Left, 0)
		ring, slot = place.Min.Add(at(scene.Point{X: tile.Centre().X, Y: tile.Y - 2})), place.Min.Add(at(tile.Centre()))
		return r.Pixel(place.Min.Add(image.Pt(1, 100))) == colours.Wizards[seat] && alike(r.Pixel(ring), colours.Accent) && alike(r.Pixel(slot), colours.Accent)
	})
	r.Focus()
	r.Do("type --delay 60 " + letters)
	process.Eventually(r.t, "the plan being made", func() bool { return !alike(r.Pixel(slot), colours.Accent) })
	r.Do("sleep 0.1 key Return")
	process.Eventually(r.t, "the plan being sent", func() bool { return !alike(r.Pixel(ring), colours.Accent) || alike(r.Pixel(slot), colours.Accent) })
}

// resume starts the game afresh, and presses Continue.
func (r *room) resume() {
	r.t.Helper()
	r.start()
	process.Eventually(r.t, "Continue", func() bool {
		place, _ := r.Select("Spellcast")
		button := place.Min.Add(image.Pt(500, 328))
		return alike(r.Pixel(button), colours.Accent) && !alike(r.Pixel(button.Add(image.Pt(280, 0))), colours.Accent)
	})
	r.Focus()
	r.Do("key Return")
	r.awaitWindows()
}

// awaitWindows waits until all four show the duel. One that opened later would take the keyboard from another.
func (r *room) awaitWindows() {
	r.t.Helper()
	for seat, name := range four {
		process.Eventually(r.t, name+"'s window", func() bool {
			place, _ := r.Select(name + " - Spellcast")
			return r.Pixel(place.Min.Add(image.Pt(1, 100))) == colours.Wizards[seat]
		})
	}
}

// duel plays three turns among the four and a bot. Mishaps come before the moves with their numbers.
func (r *room) duel(mishaps map[int]func()) string {
	r.start("host", "--windows", "4", "--seats", "5", "--seed", "7", "--turn-limit", "3")
	r.awaitWindows()
	var places []image.Rectangle
	for n, letters := range strings.Fields("sw ws fs kw  df fd wd sw  ww pw fk dw") {
		if mishap := mishaps[n]; mishap != nil {
			mishap()
		}
		if r.play(n%4, letters); n < 4 {
			place, _ := r.Select(four[n] + " - Spellcast")
			if slices.ContainsFunc(places, place.Overlaps) || !place.In(image.Rect(0, 0, 1920, 1080)) {
				r.t.Errorf("%s's window is at %v, and the others at %v", four[n], place, places)
			}
			places = append(places, place)
		}
	}
	process.Eventually(r.t, "the end", func() bool { return !strings.Contains(process.Transcript(r.t, r.home), "not over") })
	for _, name := range four {
		r.close(name)
	}
	r.awaitEmpty()
	return process.Transcript(r.t, r.home)
}

func (r *room) close(name string) {
	_, owner := r.Select(name + " - Spellcast")
	_ = owner.Signal(syscall.SIGTERM)
	process.Eventually(r.t, name+"'s window closing", func() bool { return !slices.Contains(r.processes(""), owner.Pid) })
}

func TestFourWindowsOnOneDesktop(t *testing.T) {
	want := openRoom(t).duel(nil)
	if !strings.Contains(want, "Turn 1: Blue SW, Red WS, Green FS, Amber KW, Apprentice ") {
		t.Fatal(want)
	}
	r := openRoom(t)
	got := r.duel(map[int]func(){
		2: func() { r.close("Blue") }, // the host's, and the other two end the turn without it
		4: r.resume,
		6: func() { r.signal("serve", syscall.SIGKILL) },
		9: func() {
			r.signal("", syscall.SIGKILL)
			r.awaitEmpty()
			r.resume()
		},
	})
	if got != want {
		t.Errorf("got\n%s\nnot\n%s", got, want)
	}
}

func TestADuelAgainstTheComputerOutlivesItsWindow(t *testing.T) {
	tell := func(killed bool) string {
		home := t.TempDir()
		s, cmd := seatedAt(t, home, "play", "--seed", "3")
		for turn, letters := range strings.Fields("sw fw pf") {
			if killed && turn > 0 {
				process.Kill(cmd)
				s, cmd = seatedAt(t, home)
				s.await("Continue", scene.Point{X: 500, Y: 328}, colours.Accent)
				s.await("New duel", scene.Point{X: 780, Y: 315}, colours.Panel)
				s.Do("key Return")
			}
			s.awaitSlot(duel.Right, duel.Nothing)
			s.Do("type " + letters)
			s.Do("sleep 0.2 key Return")
			process.Eventually(t, "the next turn", func() bool { return strings.Contains(process.Transcript(t, home), "Turn "+strconv.Itoa(turn+2)) })
		}
		return process.Transcript(t, home)
	}
	if got, want := tell(true), tell(false); got != want {
		t.Errorf("got\n%s\nnot\n%s", got, want)
	}
}

func TestAnAddressCanBePasted(t *testing.T) {
	addr, _ := process.Serve(t, "--bot", "apprentice")
	s := atTheMenu(t)
	owner := exec.Command("xclip", "-quiet", "-selection", "clipboard")
	owner.Env, owner.Stdin = append(os.Environ(), s.Env()), strings.NewReader(" "+addr+"\n")
	process.Start(t, owner)
	s.Click(image.Pt(720, 436))
	s.StablePicture(image.Rect(0, 0, 1280, 800))
	s.Do("keydown ctrl sleep 0.1 key v sleep 0.1 keyup ctrl")
	s.StablePicture(image.Rect(0, 0, 1280, 800))
	s.Do("key Return")
	s.awaitSlot(duel.Left, duel.Nothing)
}
