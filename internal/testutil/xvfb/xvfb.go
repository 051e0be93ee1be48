// Package xvfb starts a private X display, on which a test or a tool runs the real program, works its mouse and
// keyboard, and reads its pixels.
package xvfb

import (
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"spellcast/internal/testutil/process"
)

// TB is the part of testing.TB that this package uses, so that a program which is not a test can supply it.
type TB interface {
	process.TB
	Name() string
	Skipf(format string, args ...any)
}

// A Display is an X display with no window manager.
type Display struct {
	tb TB
	// name is the value for the DISPLAY variable.
	name        string
	framebuffer framebuffer
	// window is the X ID of the window that the methods act on.
	window string
}

// Open starts a display of that size. On a machine that cannot have one, it skips the test and says why.
func Open(tb TB, width, height int) *Display {
	tb.Helper()
	if missing := missingDependency(); missing != "" {
		tb.Skipf("the window cannot be tested without %s", missing)
	}
	dir := tb.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height),
		"-fbdir", dir, "-nolisten", "tcp", "-nocursor", "-noreset")
	name := ":" + process.FirstLine(tb, server)
	tb.Cleanup(func() { // A gentle signal lets the server remove its socket.
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	return &Display{tb: tb, name: name, framebuffer: openFramebuffer(tb, filepath.Join(dir, "Xvfb_screen0"))}
}

// missingDependency names the first thing that a display needs and this machine lacks, or returns "".
func missingDependency() string {
	if runtime.GOOS != "linux" {
		return "Linux"
	}
	for _, program := range []string{"Xvfb", "xdotool", "setxkbmap", "xprop", "xclip"} {
		if _, err := exec.LookPath(program); err != nil {
			return program
		}
	}
	installed, err := exec.Command("/sbin/ldconfig", "-p").Output()
	if err != nil {
		return "" // The libraries cannot be listed, but the window itself will say if one is missing.
	}
	for library := range strings.FieldsSeq("libX11 libXcursor libXi libXinerama libXrandr libEGL libGLESv2") {
		if !strings.Contains(string(installed), library+".so") {
			return library
		}
	}
	return ""
}

// Env returns the environment variable that puts a program on this display.
func (d *Display) Env() string { return "DISPLAY=" + d.name }

// Run runs a program on the display, and returns what it printed.
func (d *Display) Run(program string, args ...string) string {
	d.tb.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), process.Timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(os.Environ(), d.Env(), "LC_ALL=C.UTF-8")
	out, err := cmd.CombinedOutput()
	if err != nil {
		d.tb.Fatalf("%v: %v\n%s", cmd.Args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Do runs xdotool commands, such as "mousedown 1".
func (d *Display) Do(commands string) {
	d.tb.Helper()
	d.Run("xdotool", strings.Fields(commands)...)
}

// Launch starts a command and calls PlaceWindow. If the test fails, a picture of the window is saved.
func (d *Display) Launch(cmd *exec.Cmd, width, height int) {
	d.tb.Helper()
	cmd.Env = append(cmd.Env, d.Env())
	process.Start(d.tb, cmd)
	d.tb.Cleanup(func() {
		if d.tb.Failed() {
			path := filepath.Join(os.TempDir(), "spellcast-"+strings.ReplaceAll(d.tb.Name(), "/", "-")+".png")
			d.Save(path, d.Picture(image.Rect(0, 0, width, height)))
			d.tb.Logf("the window is pictured in %s", path)
		}
	})
	d.PlaceWindow(width, height)
}

// PlaceWindow waits for the game's window, puts it in the top left corner at that size, and gives it the focus.
func (d *Display) PlaceWindow(width, height int) {
	d.tb.Helper()
	d.findWindow("Spellcast$")
	// Ebitengine positions the window until its first frame is drawn, so it may have to be moved back.
	process.Eventually(d.tb, "the window to fill its place", func() bool {
		d.Resize(width, height)
		return d.Pixel(image.Pt(0, 0)) != black && d.Pixel(image.Pt(width-1, height-1)) != black
	})
	// The first frame may have come just after the last resize, and left the window larger than its place.
	d.Resize(width, height)
	d.Focus()
}

// Select waits for the window whose whole title matches a regular expression, and makes it the window that the
// other methods act on. It returns the window's position and its process.
func (d *Display) Select(title string) (place image.Rectangle, owner *os.Process) {
	d.tb.Helper()
	d.findWindow("^" + title + "$")
	var pid, id int
	var corner, size image.Point
	out := d.Run("xdotool", "getwindowpid", d.window, "getwindowgeometry", "--shell", d.window)
	const format = "%d\nWINDOW=%d\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d"
	if _, err := fmt.Sscanf(out, format, &pid, &id, &corner.X, &corner.Y, &size.X, &size.Y); err != nil {
		d.tb.Fatalf("%v in %q", err, out)
	}
	owner, err := os.FindProcess(pid)
	if err != nil {
		d.tb.Fatalf("%v", err)
	}
	return image.Rectangle{Min: corner, Max: corner.Add(size)}, owner
}

func (d *Display) findWindow(titlePattern string) {
	d.tb.Helper()
	process.Eventually(d.tb, "a window named "+titlePattern, func() bool {
		search := exec.Command("xdotool", "search", "--onlyvisible", "--name", titlePattern)
		search.Env = append(os.Environ(), d.Env())
		out, _ := search.Output()
		d.window = strings.TrimSpace(string(out))
		return d.window != ""
	})
}

// Resize moves the window to the top left corner, and sets its size in pixels.
func (d *Display) Resize(width, height int) {
	d.Do(fmt.Sprintf("windowmove %s 0 0 windowsize %[1]s %d %d", d.window, width, height))
}

// Focus gives the window the keyboard.
func (d *Display) Focus() { d.Do("windowfocus " + d.window) }

// Blur takes the keyboard from the window, by giving it to the root window.
func (d *Display) Blur() {
	root, _, _ := strings.Cut(d.Run("xdotool", "search", "--maxdepth", "0", "--name", ""), "\n")
	d.Do("windowfocus " + root[strings.LastIndex(root, " ")+1:])
}

// Move moves the pointer.
func (d *Display) Move(to image.Point) { d.Do(fmt.Sprintf("mousemove %d %d", to.X, to.Y)) }

// Click moves the pointer and clicks.
func (d *Display) Click(at image.Point) { d.Do(fmt.Sprintf("mousemove %d %d click 1", at.X, at.Y)) }
