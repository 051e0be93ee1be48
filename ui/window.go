package ui

import (
	"fmt"
	"image"
	"math"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/local"
	"spellcast/sound"
	"spellcast/themes"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/render"
	"spellcast/ui/internal/scene"
)

// The sizes of window that the screens are laid out for, in points.
const (
	leastWidth, leastHeight = 900, 480
	usualWidth, usualHeight = 1280, 800
)

// exposureTime is the longest that a frame is left on show. Without a compositor, a window that
// has been uncovered is blank until its next, and Ebitengine does not say when that has happened.
// With no graphics card, each frame that is shown again costs a tenth of a second of CPU.
const exposureTime = 8 * time.Second

// A window joins the app to Ebitengine.
type window struct {
	done    <-chan struct{}
	app     *app.App
	desktop *local.Machine
	// theme is the one that the fonts and the icon are from.
	theme   *themes.Theme
	speaker *sound.Player
	// noDevice is nil once the player has been told.
	noDevice <-chan struct{}
	fonts    *fonts.Library
	painter  *render.Renderer
	devices  devices

	// width and height are in pixels, density is the pixels that the system gives a point, and scale those that we do.
	width, height, density, scale float64
	// fullscreen is what was last asked for or seen.
	fullscreen bool
	// frame is how the window was last dressed.
	frame app.Frame
	// unpainted says that the screen is behind the scene.
	unpainted bool
	// presented is when a frame was last shown, and focused whether the window then had the focus.
	presented time.Time
	focused   bool
}

// scaleFor returns the pixels to a point. Everything grows with a window that is
// larger than usual, then by the player's setting, but only while all still fits.
func scaleFor(width, height, density float64, percent int) float64 {
	natural := max(density, min(width/usualWidth, height/usualHeight))
	return min(natural*float64(percent)/100, width/leastWidth, height/leastHeight)
}

func (w *window) Update() error {
	select {
	case <-w.done:
		return ebiten.Termination
	case <-w.noDevice:
		const text = "There is no audio device, so the game is silent."
		fmt.Fprintln(os.Stderr, "spellcast:", text)
		w.app.Deafen(text)
		w.noDevice = nil
	default:
	}
	if w.fonts.Poll() {
		w.retype()
	}
	if drop := ebiten.DroppedFiles(); drop != nil {
		w.app.Drop(droppedPaths(drop, "."))
	}
	if scale := scaleFor(w.width, w.height, w.density, w.app.Prefs.Scale); scale != w.scale {
		w.scale = scale
		w.app.Refresh()
	}
	bounds := scene.Rect{W: w.width / w.scale, H: w.height / w.scale}
	built := w.app.Step(time.Now(), bounds, w.devices.poll(w.scale))
	if w.app.Stage.Theme != w.theme {
		w.dress()
		w.app.Step(time.Now(), bounds, nil)
	}
	w.unpainted = w.painter.Poll() || built || w.unpainted
	w.sound()

	if w.app.Prefs.Fullscreen != w.fullscreen {
		w.fullscreen = w.app.Prefs.Fullscreen
		ebiten.SetFullscreen(w.fullscreen)
	}
	if w.app.Frame != w.frame {
		w.dress()
	}
	if w.app.Quit {
		return ebiten.Termination
	}
	return nil
}

// retype has all text measured and drawn afresh.
func (w *window) retype() {
	w.app.Stage.FontVersion++
	w.app.Refresh()
	w.painter.Invalidate()
}

func (w *window) sound() {
	w.speaker.SetOptions(sound.Options{Volume: w.app.Volume(), Theme: w.theme, DuelKey: w.app.Company(), CanResume: !w.app.Fragile()})
	for _, noise := range w.app.Noises {
		w.speaker.Play(noise.Cue, noise.Shared)
	}
	w.app.Noises = nil
}

// dress gives the window the fonts, the title, the icon and the place that the app asks for.
func (w *window) dress() {
	if w.app.Stage.Theme != w.theme {
		w.theme = w.app.Stage.Theme
		w.fonts.SetThemeFonts(w.theme.Fonts)
		w.retype()
	}
	was, f := w.frame, w.app.Frame
	w.frame = f
	if f.Name == "" {
		ebiten.SetWindowTitle("Spellcast")
	} else {
		ebiten.SetWindowTitle(f.Name + " - Spellcast")
	}
	if icon, err := w.theme.Picture(narrate.BeingPicture(min(max(f.Wizard, 1), duel.MaxWizards), duel.Wizard), 64, 64); err == nil {
		ebiten.SetWindowIcon([]image.Image{icon})
	}
	if monitor := ebiten.Monitor(); monitor != nil && f.Tiles > 1 && (f.Tile != was.Tile || f.Tiles != was.Tiles) {
		place := tile(image.Pt(monitor.Size()), f.Tile, min(f.Tiles, duel.MaxWizards))
		ebiten.SetWindowSize(place.Dx(), place.Dy())
		ebiten.SetWindowPosition(place.Min.X, place.Min.Y)
	}
}

// Draw leaves an unchanged screen alone, which lets Ebitengine skip the frame.
func (w *window) Draw(screen *ebiten.Image) {
	if w.unpainted && w.scale > 0 {
		w.painter.Draw(screen, w.app.Stage.Marks, w.scale)
		w.unpainted = false
	} else if focused := w.devices.focused; w.scale > 0 && (focused != w.focused || time.Since(w.presented) > exposureTime) {
		w.painter.ForcePresent(screen)
		w.focused, w.presented = focused, time.Now()
	}
}

// LayoutF asks for one pixel of screen for each of the display's.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	w.density = ebiten.Monitor().DeviceScaleFactor()
	w.width, w.height = max(1, math.Round(width*w.density)), max(1, math.Round(height*w.density))
	return w.width, w.height
}

// Layout is never called, since there is a LayoutF.
func (*window) Layout(width, height int) (int, int) { return width, height }
