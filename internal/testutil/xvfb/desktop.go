// Package xvfb gives tests a display of their own, on which they run the
// real program, work its mouse and keyboard, and read its pixels.
package xvfb

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"spellcast/internal/testutil/process"
)

// A Display is an X display with no window manager.
type Display struct {
	tb      testing.TB
	display string
	// frame is the display's pixels in XWD format. They begin at start, with stride bytes to a row.
	frame         *os.File
	start, stride int64
	window        string
}

// Open starts a display of that size. It skips the test, saying why, on a machine that cannot have one.
func Open(tb testing.TB, width, height int) *Display {
	tb.Helper()
	if lack := lacking(); lack != "" {
		tb.Skip("the window cannot be tested without " + lack)
	}
	dir := tb.TempDir()
	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height),
		"-fbdir", dir, "-nolisten", "tcp", "-nocursor", "-noreset")
	d := &Display{tb: tb, display: ":" + process.FirstLine(tb, xvfb)}
	tb.Cleanup(func() { // let it remove its socket
		_ = xvfb.Process.Signal(syscall.SIGTERM)
		_ = xvfb.Wait()
	})

	var header [25]uint32
	var err error
	if d.frame, err = os.Open(filepath.Join(dir, "Xvfb_screen0")); err == nil {
		tb.Cleanup(func() { _ = d.frame.Close() })
		err = binary.Read(io.NewSectionReader(d.frame, 0, 100), binary.BigEndian, &header)
	}
	if err != nil {
		tb.Fatal(err)
	}
	const headerSize, bytesPerLine, colours = 0, 12, 19
	d.start, d.stride = int64(header[headerSize]+12*header[colours]), int64(header[bytesPerLine])
	return d
}

func lacking() string {
	if runtime.GOOS != "linux" {
		return "Linux"
	}
	for _, program := range []string{"Xvfb", "xdotool", "setxkbmap", "xprop", "xclip"} {
		if _, err := exec.LookPath(program); err != nil {
			return program
		}
	}
	// Where the libraries cannot be listed, the window itself will say if one is missing.
	if installed, err := exec.Command("/sbin/ldconfig", "-p").Output(); err == nil {
		for _, library := range []string{"libX11", "libXcursor", "libXi", "libXinerama", "libXrandr", "libEGL", "libGLESv2"} {
			if !strings.Contains(string(installed), library+".so") {
				return library
			}
		}
	}
	return ""
}

// Env returns the variable that puts a program on this display.
func (d *Display) Env() string { return "DISPLAY=" + d.display }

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

// Do runs xdotool's commands, such as "mousedown 1".
func (d *Display) Do(commands string) {
	d.tb.Helper()
	d.Run("xdotool", strings.Fields(commands)...)
}

// Launch starts a command, waits for its window, puts that in the corner at the size given, and gives it the focus.
func (d *Display) Launch(cmd *exec.Cmd, width, height int) {
	d.tb.Helper()
	cmd.Env = append(cmd.Env, d.Env())
	process.Start(d.tb, cmd)
	d.tb.Cleanup(func() {
		if d.tb.Failed() {
			path := filepath.Join(os.TempDir(), "spellcast-"+strings.ReplaceAll(d.tb.Name(), "/", "-")+".png")
			d.Save(path, d.Picture(image.Rect(0, 0, width, height)))
			d.tb.Log("the window is pictured in", path)
		}
	})
	d.PlaceWindow(width, height)
}

// PlaceWindow does the same with a window that something else has opened.
func (d *Display) PlaceWindow(width, height int) {
	d.tb.Helper()
	d.find("Spellcast$")
	// Ebitengine places the window until its first frame is drawn, so it may have to be put back.
	process.Eventually(d.tb, "the window filling its place", func() bool {
		d.Resize(width, height)
		return d.Pixel(image.Pt(0, 0)) != black && d.Pixel(image.Pt(width-1, height-1)) != black
	})
	d.Focus()
}

var black = color.NRGBA{A: 0xff}

// Select waits for the window with that title, makes it the one to work on, and returns where it is and its process.
func (d *Display) Select(title string) (place image.Rectangle, owner *os.Process) {
	d.tb.Helper()
	d.find("^" + title + "$")
	var pid, id int
	var size image.Point
	out := d.Run("xdotool", "getwindowpid", d.window, "getwindowgeometry", "--shell", d.window)
	_, err := fmt.Sscanf(out, "%d\nWINDOW=%d\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d", &pid, &id, &place.Min.X, &place.Min.Y, &size.X, &size.Y)
	if err == nil {
		owner, err = os.FindProcess(pid)
	}
	if err != nil {
		d.tb.Fatal(out, err)
	}
	place.Max = place.Min.Add(size)
	return place, owner
}

func (d *Display) find(title string) {
	d.tb.Helper()
	process.Eventually(d.tb, "a window named "+title, func() bool {
		search := exec.Command("xdotool", "search", "--onlyvisible", "--name", title)
		search.Env = append(os.Environ(), d.Env())
		out, _ := search.Output()
		d.window = strings.TrimSpace(string(out))
		return d.window != ""
	})
}

// Resize sets the window's size in pixels.
func (d *Display) Resize(width, height int) {
	d.Do(fmt.Sprintf("windowmove %s 0 0 windowsize %[1]s %d %d", d.window, width, height))
}

// Focus gives the window the keyboard.
func (d *Display) Focus() { d.Do("windowfocus " + d.window) }

// Blur takes the keyboard from the window.
func (d *Display) Blur() {
	root, _, _ := strings.Cut(d.Run("xdotool", "search", "--maxdepth", "0", "--name", ""), "\n")
	d.Do("windowfocus " + root[strings.LastIndex(root, " ")+1:])
}

// Move moves the pointer.
func (d *Display) Move(to image.Point) { d.Do(fmt.Sprintf("mousemove %d %d", to.X, to.Y)) }

// Click moves the pointer and clicks.
func (d *Display) Click(at image.Point) { d.Do(fmt.Sprintf("mousemove %d %d click 1", at.X, at.Y)) }

// Pixel returns the colour at a point.
func (d *Display) Pixel(at image.Point) color.NRGBA {
	return d.Picture(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}).NRGBAAt(at.X, at.Y)
}

// Picture returns a part of the display.
func (d *Display) Picture(r image.Rectangle) *image.NRGBA {
	picture := image.NewNRGBA(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := picture.Pix[picture.PixOffset(r.Min.X, y):][:4*r.Dx()]
		if _, err := d.frame.ReadAt(row, d.start+int64(y)*d.stride+4*int64(r.Min.X)); err != nil {
			d.tb.Fatal(err)
		}
		for i := 0; i < len(row); i += 4 {
			row[i], row[i+2], row[i+3] = row[i+2], row[i], 0xff
		}
	}
	return picture
}

// Save writes a picture as a PNG file.
func (d *Display) Save(path string, picture image.Image) {
	d.tb.Helper()
	var data bytes.Buffer
	if err := errors.Join(png.Encode(&data, picture), os.WriteFile(path, data.Bytes(), 0o600)); err != nil {
		d.tb.Error(err)
	}
}

// StablePicture waits until a part of the display has stopped changing, and returns it.
func (d *Display) StablePicture(r image.Rectangle) (picture *image.NRGBA) {
	d.tb.Helper()
	var since time.Time
	process.Eventually(d.tb, "a still picture", func() bool {
		time.Sleep(30 * time.Millisecond)
		if now := d.Picture(r); picture == nil || !bytes.Equal(now.Pix, picture.Pix) {
			picture, since = now, time.Now()
		}
		return time.Since(since) > 450*time.Millisecond
	})
	return picture
}
