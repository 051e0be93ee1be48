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
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/scene"
)

// A sharedDesktop is one display and one home directory, with a window for each of four players.
type sharedDesktop struct {
	*xvfb.Display
	t    *testing.T
	home string
	// audioEnv is the environment variable that gives the windows an audio device. If it is empty, they are muted.
	audioEnv string
}

var playerNames = []string{"Blue", "Red", "Green", "Amber"}

func newSharedDesktop(t *testing.T) *sharedDesktop {
	t.Helper()
	desk := &sharedDesktop{Display: xvfb.Open(t, 1920, 1080), t: t, home: t.TempDir()}
	writeFile(t, filepath.Join(desk.home, "settings.toml"), []byte(`animation = "off"`))
	t.Cleanup(desk.killAll)
	return desk
}

func (desk *sharedDesktop) start(args ...string) {
	if desk.audioEnv == "" {
		args = append(args, "--mute")
	}
	cmd := process.CommandIn(desk.t, desk.home, args...)
	cmd.Env = append(cmd.Env, desk.Env(), desk.audioEnv)
	process.Start(desk.t, cmd)
}

// processes returns the IDs of the processes that use this desktop's home and have that word in their command.
func (desk *sharedDesktop) processes(word string) (pids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*")
	for _, path := range paths {
		env, _ := os.ReadFile(path + "/environ")
		command, _ := os.ReadFile(path + "/cmdline")
		if bytes.Contains(env, []byte("SPELLCAST_HOME="+desk.home+"\x00")) && bytes.Contains(command, []byte(word)) {
			pid, _ := strconv.Atoi(filepath.Base(path))
			pids = append(pids, pid)
		}
	}
	return pids
}

func kill(pids []int) {
	for _, pid := range pids {
		if p, err := os.FindProcess(pid); err == nil {
			_ = p.Kill()
		}
	}
}

// mayHoldFiles reports whether any thread of a process has yet to finish. A dying process loses its environment first,
// then frees its memory, and only then releases its locks.
func mayHoldFiles(pid int) bool {
	status, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
	isZombie := bytes.Contains(status, []byte("State:\tZ")) && bytes.Contains(status, []byte("Threads:\t1\n"))
	return err == nil && !isZombie
}

// killAll kills this desktop's processes, with any that they are just starting, and waits until their locks are free.
func (desk *sharedDesktop) killAll() {
	desk.t.Helper()
	var killed []int
	process.Eventually(desk.t, "every process to be killed", func() bool {
		haveEnded := !slices.ContainsFunc(killed, mayHoldFiles)
		left := desk.processes("")
		kill(left)
		killed = append(killed, left...)
		return haveEnded && left == nil
	})
}

func (desk *sharedDesktop) waitForNoProcesses() {
	desk.t.Helper()
	process.Eventually(desk.t, "every process to end", func() bool { return desk.processes("") == nil })
}

// selectWindow makes a player's window the current one. It returns the window's position, and reports whether it
// shows the duel, which gives it a border in the player's colour.
func (desk *sharedDesktop) selectWindow(seat int) (place image.Rectangle, showsDuel bool) {
	desk.t.Helper()
	place, _ = desk.Select(playerNames[seat] + " - Spellcast")
	return place, desk.Pixel(place.Min.Add(image.Pt(1, 100))) == colours.Wizards[seat]
}

func (desk *sharedDesktop) isAccent(at image.Point) bool {
	return isColour(desk.Pixel(at), colours.Accent)
}

// playTurn waits until a player's window asks for gestures, types them, and waits until the window has sent them.
func (desk *sharedDesktop) playTurn(seat int, letters string) {
	desk.t.Helper()
	var ring, slot image.Point
	process.Eventually(desk.t, playerNames[seat]+"'s turn", func() bool {
		place, showsDuel := desk.selectWindow(seat)
		lanes := board.Arrange(scene.Rect{W: float64(place.Dx()), H: float64(place.Dy())}, 5, duel.ID(seat+1)).Lanes
		tile := lanes[4].Tile(duel.Left, 0)
		ring = place.Min.Add(toPixel(scene.Point{X: tile.Centre().X, Y: tile.Y - 2}))
		slot = place.Min.Add(toPixel(tile.Centre()))
		return showsDuel && desk.isAccent(ring) && desk.isAccent(slot)
	})
	desk.Focus()
	desk.Do("type --delay 60 " + letters)
	process.Eventually(desk.t, "the plan to be made", func() bool { return !desk.isAccent(slot) })
	desk.Do("sleep 0.1 key Return")
	process.Eventually(desk.t, "the plan to be sent", func() bool {
		return !desk.isAccent(ring) || desk.isAccent(slot)
	})
}

// resume starts the game afresh, and presses Continue.
func (desk *sharedDesktop) resume() {
	desk.t.Helper()
	desk.start()
	process.Eventually(desk.t, "Continue", func() bool {
		place, _ := desk.Select("Spellcast")
		return desk.isAccent(place.Min.Add(toPixel(firstTitleButton)))
	})
	desk.Focus()
	desk.Do("key Return")
	desk.waitForWindows()
}

// waitForWindows waits until all four windows show the duel. A window that opened later would take the keyboard.
func (desk *sharedDesktop) waitForWindows() {
	desk.t.Helper()
	for seat, name := range playerNames {
		process.Eventually(desk.t, name+"'s window", func() bool {
			_, showsDuel := desk.selectWindow(seat)
			return showsDuel
		})
	}
}

// playDuel plays three turns among the four players and a bot, and returns the transcript. Each mishap is called
// just before the move with its number.
func (desk *sharedDesktop) playDuel(mishaps map[int]func()) string {
	desk.start("host", "--windows", "4", "--seats", "5", "--seed", "7", "--turn-limit", "3")
	desk.waitForWindows()
	var places []image.Rectangle
	for n, letters := range strings.Fields("sw ws fs kw  df fd wd sw  ww pw fk dw") {
		if mishap := mishaps[n]; mishap != nil {
			mishap()
		}
		desk.playTurn(n%4, letters)
		if n < 4 {
			place, _ := desk.selectWindow(n)
			if slices.ContainsFunc(places, place.Overlaps) || !place.In(image.Rect(0, 0, 1920, 1080)) {
				desk.t.Errorf("%s's window is at %v, and the others at %v", playerNames[n], place, places)
			}
			places = append(places, place)
		}
	}
	process.Eventually(desk.t, "the end", func() bool {
		return !strings.Contains(process.Transcript(desk.t, desk.home), "not over")
	})
	for _, name := range playerNames {
		desk.closeWindow(name)
	}
	desk.waitForNoProcesses()
	return process.Transcript(desk.t, desk.home)
}

func (desk *sharedDesktop) closeWindow(name string) {
	_, owner := desk.Select(name + " - Spellcast")
	_ = owner.Signal(syscall.SIGTERM)
	process.Eventually(desk.t, name+"'s window to close", func() bool {
		return !slices.Contains(desk.processes(""), owner.Pid)
	})
}

func TestFourWindowsOnOneDesktop(t *testing.T) {
	want := newSharedDesktop(t).playDuel(nil)
	if !strings.Contains(want, "Turn 1: Blue SW, Red WS, Green FS, Amber KW, Apprentice ") {
		t.Fatal(want)
	}
	desk := newSharedDesktop(t)
	got := desk.playDuel(map[int]func(){
		2: func() { desk.closeWindow("Blue") }, // This is the host's window. The turn ends without it.
		4: desk.resume,
		6: func() { kill(desk.processes("serve")) },
		9: func() {
			desk.killAll()
			desk.resume()
		},
	})
	if got != want {
		t.Errorf("got\n%s\nnot\n%s", got, want)
	}
}

func TestADuelAgainstTheComputerOutlivesItsWindow(t *testing.T) {
	play := func(killed bool) string {
		home := t.TempDir()
		w, cmd := launchIn(t, home, "play", "--seed", "3")
		for turn, letters := range strings.Fields("sw fw pf") {
			if killed && turn > 0 {
				process.Kill(cmd)
				w, cmd = launchIn(t, home)
				w.waitForColour("Continue", firstTitleButton, colours.Accent)
				w.Do("key Return")
			}
			w.waitForSlot(duel.Right, duel.Nothing)
			w.Do("type " + letters)
			w.waitForSlot(duel.Right, dueltest.Gestures(strings.ToUpper(letters)).Right)
			w.Do("key Return")
			process.Eventually(t, "the next turn", func() bool {
				return strings.Contains(process.Transcript(t, home), "Turn "+strconv.Itoa(turn+2))
			})
		}
		return process.Transcript(t, home)
	}
	if got, want := play(true), play(false); got != want {
		t.Errorf("got\n%s\nnot\n%s", got, want)
	}
}

func TestAnAddressCanBePasted(t *testing.T) {
	addr, _ := process.Serve(t, "--bot", "apprentice")
	w := launchAtMenu(t)
	owner := exec.Command("xclip", "-quiet", "-selection", "clipboard")
	owner.Env = append(os.Environ(), w.Env())
	owner.Stdin = strings.NewReader(" " + addr + "\n")
	process.Start(t, owner)
	process.Eventually(t, "xclip to own the clipboard", func() bool {
		reader := exec.Command("xclip", "-out", "-selection", "clipboard")
		reader.Env = owner.Env
		return reader.Run() == nil
	})
	w.Click(image.Pt(730, 685))
	w.StablePicture(wholeWindow)
	w.Do("keydown ctrl sleep 0.1 key v sleep 0.1 keyup ctrl")
	w.StablePicture(wholeWindow)
	w.Do("key Return")
	w.waitForSlot(duel.Left, duel.Nothing)
}
