package main

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/scene"
)

// A windowSize is a window's size in points, on a display with some number of pixels to the point.
type windowSize struct {
	name          string
	width, height float64
	density       float64
}

var (
	defaultSize = windowSize{name: "usual", width: 1280, height: 800, density: 1}
	allSizes    = []windowSize{
		{name: "small", width: 900, height: 480, density: 1},
		defaultSize,
		{name: "125", width: 1280, height: 800, density: 1.25},
		{name: "200", width: 1280, height: 800, density: 2},
	}
	// phoneSizes are the sizes of the portrait layouts.
	phoneSizes = []windowSize{
		{name: "phone", width: 390, height: 844, density: 2},
		{name: "tiny", width: 360, height: 640, density: 2},
	}
)

// layout returns the board's layout for the first wizard, in a duel of that many wizards.
func (size windowSize) layout(wizards int) board.Layout {
	return board.Arrange(scene.Rect{W: size.width, H: size.height}, wizards, 1)
}

func (size windowSize) isPortrait() bool { return size.layout(2).IsPortrait }

// pixel converts a position from points to pixels.
func (size windowSize) pixel(p scene.Point) image.Point {
	return image.Pt(int(p.X*size.density), int(p.Y*size.density))
}

// A camera works one window of the real program, and saves pictures of it. Its methods can be chained.
type camera struct {
	*xvfb.Display
	run    *run
	size   windowSize
	window image.Rectangle
	// pathPrefix begins the path of every picture.
	pathPrefix string
}

// launch starts the program on a new display, with that text as its settings file and those arguments.
func launch(r *run, size windowSize, prefix, settings string, args ...string) *camera {
	return launchIn(r, r.TempDir(), size, prefix, settings, args...)
}

// launchIn is like launch, in a home directory that may already hold other files.
func launchIn(r *run, home string, size windowSize, prefix, settings string, args ...string) *camera {
	if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte(settings), 0o600); err != nil {
		r.Fatal(err)
	}
	corner := size.pixel(scene.Point{X: size.width, Y: size.height})
	c := &camera{
		Display:    xvfb.Open(r, corner.X+100, corner.Y+200),
		run:        r,
		size:       size,
		window:     image.Rectangle{Max: corner},
		pathPrefix: filepath.Join(r.dir, size.name+"-"+prefix),
	}
	dpi := fmt.Sprint("Xft.dpi:\t", 96*size.density)
	c.Run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", dpi)
	c.pointAway()

	c.Launch(process.CommandIn(r, home, append(args, "--mute", "--theme", r.theme)...), corner.X, corner.Y)
	c.stillPicture()
	return c
}

// keys presses keys, which xdotool names. It spaces them out, because keys in the same tick have no order.
func (c *camera) keys(keys string) *camera {
	c.Do(fmt.Sprintf("key --delay %d %s", c.run.keyDelay.Milliseconds(), keys))
	return c
}

// tabs returns the keys for pressing Tab n times, with a space on each side.
func tabs(n int) string { return " " + strings.Repeat("Tab ", n) }

// titleControls lists the controls of the title screen in the order in which Tab visits them.
var titleControls = []string{
	"Main", "Campaign", "Quick duel", "Host", "Join", "Online", "Past duels", "Puzzles", "Tutorial", "Spellbook",
	"Profile", "Settings", "Quit",
}

// onTitle returns the keys that press a control of the title screen, with a space on each side.
func onTitle(control string) string { return tabs(slices.Index(titleControls, control)+1) + "Return " }

func (c *camera) pointAt(p scene.Point) *camera {
	c.Move(c.size.pixel(p))
	return c
}

// pointAway moves the pointer out of the window.
func (c *camera) pointAway() *camera {
	c.Move(c.window.Max.Add(image.Pt(50, 50)))
	return c
}

// take waits until the window is still, and saves a picture of it.
func (c *camera) take(name string) *camera {
	c.Save(c.path(name), c.stillPicture())
	return c
}

// stillPicture waits until the window has been still for the run's stillTime, and returns a picture of it.
func (c *camera) stillPicture() *image.NRGBA {
	picture := c.StablePicture(c.window)
	for changedAt := time.Now(); time.Since(changedAt) < c.run.stillTime; {
		if latest := c.StablePicture(c.window); !bytes.Equal(latest.Pix, picture.Pix) {
			picture = latest
			changedAt = time.Now()
		}
	}
	return picture
}

func (c *camera) path(name string) string { return c.pathPrefix + "-" + name + ".png" }
