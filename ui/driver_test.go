package ui_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
	"spellcast/themes"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

var (
	colours     = themes.Default().Palette
	wholeWindow = image.Rect(0, 0, 1280, 800)

	// These points lie on the title screen's first button, and on the welcome dialog's main button.
	firstTitleButton = scene.Point{X: 480, Y: 588}
	learnButton      = scene.Point{X: 870, Y: 484}
)

// A windowDriver works the real program through the X server, and knows only what its pixels show.
type windowDriver struct {
	*xvfb.Display
	t *testing.T
	// layout is that of a duel of two, for the first wizard.
	layout board.Layout
}

func newWindowDriver(t *testing.T) *windowDriver {
	t.Helper()
	layout := board.Arrange(scene.Rect{W: 1280, H: 800}, 2, 1)
	return &windowDriver{Display: xvfb.Open(t, 1400, 900), t: t, layout: layout}
}

// launch starts the program with those arguments, with no sound and an empty home directory.
func launch(t *testing.T, args ...string) *windowDriver {
	t.Helper()
	w, _ := launchIn(t, t.TempDir(), args...)
	return w
}

func launchIn(t *testing.T, home string, args ...string) (*windowDriver, *exec.Cmd) {
	t.Helper()
	w := newWindowDriver(t)
	cmd := process.CommandIn(t, home, append(args, "--mute")...)
	w.Launch(cmd, 1280, 800)
	return w, cmd
}

// stillHome returns a home directory whose settings rule out idle motion, so that the picture soon comes to rest.
func stillHome(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	writeFile(t, filepath.Join(home, "settings.toml"), []byte("reduced-motion = true"))
	return home
}

// launchAtMenu starts the program with an empty home directory, and declines the tutorial.
func launchAtMenu(t *testing.T) *windowDriver {
	t.Helper()
	w := launch(t)
	w.waitForColour("the welcome", learnButton, colours.Accent)
	w.Do("key Escape")
	w.waitForColour("the menu", firstTitleButton, colours.Accent)
	return w
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o750)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func toPixel(p scene.Point) image.Point { return image.Pt(int(p.X), int(p.Y)) }

// colourDistance returns the greatest difference between two colours in red, green or blue.
func colourDistance(a, b color.NRGBA) uint8 {
	difference := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(difference(a.R, b.R), difference(a.G, b.G), difference(a.B, b.B))
}

// isColour reports whether a pixel has a colour, or the lighter form that it takes under the pointer. The accent colour
// also stands for every shade in the gradient of a primary button.
func isColour(got, want color.NRGBA) bool {
	shades := []color.NRGBA{want}
	if want == colours.Accent {
		var gui widget.GUI
		gui.SetTheme(themes.Default())
		for down := 0.0; down <= 1; down += 0.02 {
			shades = append(shades, scene.Mix(gui.Shades.AccentLight, gui.Shades.AccentDark, down))
		}
	}
	return slices.ContainsFunc(shades, func(shade color.NRGBA) bool {
		hovered := scene.Mix(shade, colours.Text, 0.09)
		return colourDistance(got, shade) < 3 || colourDistance(got, hovered) < 3
	})
}

func tileColour(g duel.Gesture) color.NRGBA {
	c := colours
	return []color.NRGBA{c.Field, c.Fingers, c.Palm, c.Snap, c.Wave, c.Digit, c.Clap, c.Stab}[g]
}

// slot returns where the player's next gesture for a hand is shown.
func (w *windowDriver) slot(hand duel.Hand) scene.Rect { return w.layout.Lanes[1].Tile(hand, 0) }

// leftRing returns a point on the ring of the left hand's slot, which is bright as soon as gestures are asked for.
func (w *windowDriver) leftRing() scene.Point {
	slot := w.slot(duel.Left)
	return scene.Point{X: slot.Centre().X, Y: slot.Y - 2}
}

func (w *windowDriver) endTurnButton() scene.Point {
	return scene.Point{X: w.layout.PlanBar.Right() - 60, Y: w.layout.PlanBar.Bottom() - 32}
}

func (w *windowDriver) waitForColour(what string, p scene.Point, want color.NRGBA) {
	w.t.Helper()
	process.Eventually(w.t, what, func() bool { return isColour(w.Pixel(toPixel(p)), want) })
}

// waitForSlot waits until a hand's slot is ready for the player and shows a gesture. An empty slot looks the same
// as duel.Nothing.
func (w *windowDriver) waitForSlot(hand duel.Hand, g duel.Gesture) {
	w.t.Helper()
	slot := w.slot(hand)
	w.waitForColour("the slot's ring", w.leftRing(), colours.Accent)
	w.waitForColour(fmt.Sprint(g, " in the slot"), scene.Point{X: slot.Right() - 2, Y: slot.Centre().Y}, tileColour(g))
}

// findSelectorRow returns the middle of a gesture's row in the open selector, which it finds by the colour of the
// row's icon. It reports false if there is no such row.
func (w *windowDriver) findSelectorRow(g duel.Gesture) (image.Point, bool) {
	const minIconHeight = 24
	x := int(w.slot(duel.Left).Right()) + 21
	column := w.Picture(image.Rect(x, 0, x+1, 800))
	matching := 0
	for y := range 800 {
		matching++
		if column.NRGBAAt(x, y) != tileColour(g) {
			matching = 0
		} else if matching == minIconHeight {
			return image.Pt(x+150, y-8), true
		}
	}
	return image.Point{}, false
}

// waitForSelectorRow waits for a frame in which a gesture's row is whole, and returns the row's middle.
func (w *windowDriver) waitForSelectorRow(g duel.Gesture) (row image.Point) {
	w.t.Helper()
	process.Eventually(w.t, "the selector", func() (found bool) {
		row, found = w.findSelectorRow(g)
		return found
	})
	return row
}

func (w *windowDriver) waitForNoSelector() {
	w.t.Helper()
	process.Eventually(w.t, "the selector to close", func() bool {
		_, found := w.findSelectorRow(duel.Palm)
		return !found
	})
}

// dragTo presses on a hand's slot, and drags until a gesture's row lights up.
func (w *windowDriver) dragTo(hand duel.Hand, g duel.Gesture) {
	w.t.Helper()
	w.Move(toPixel(w.slot(hand).Centre()))
	w.Do("mousedown 1")
	row := w.waitForSelectorRow(g)
	w.Move(row)
	w.waitForColour("the row to light up", scene.Point{X: float64(row.X), Y: float64(row.Y - 14)}, colours.Highlight)
}
