package ui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/duel"
	"spellcast/sound"
	"spellcast/themes"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/render"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// The sizes of window that the screens are laid out for, in points.
const (
	minWidth, minHeight         = 900, 480
	defaultWidth, defaultHeight = 1280, 800
)

// maxPresentInterval is the longest that the window goes without presenting a frame. Without a compositor, a
// window that has been uncovered stays blank until its next frame, and Ebitengine does not report that event.
// The interval is long because, with no graphics card, each frame costs a tenth of a second of CPU.
const maxPresentInterval = 8 * time.Second

// framesBeforeArt is how many frames are drawn before any art is rasterised. The art would compete for the processor
// with the graphics driver, which compiles its shaders for the first frame.
const framesBeforeArt = 2

// A window is the [ebiten.Game] that feeds input to the app, and draws and plays what the app produces.
type window struct {
	// done ends the game when it is closed.
	done     <-chan struct{}
	platform *platform
	app      *app.App
	fonts    *fonts.Library
	renderer *render.Renderer
	input    *inputPoller
	sound    *sound.Player
	// noAudioDevice is closed if there is no audio device. It is nil once the player has been told.
	noAudioDevice <-chan struct{}

	// width and height are in pixels.
	width, height float64
	// density is how many pixels the system gives a point, and scale is how many the game gives it.
	density, scale float64

	// These are what was last applied to the real window.
	theme *themes.Theme
	state app.WindowState
	icon  windowIcon

	fullscreen fullscreenSync

	// draws counts the calls of Draw.
	draws int
	// needsDraw is true if the scene must be drawn again even though it has not changed.
	needsDraw bool
	// presentedAt is when an unchanged frame was last presented, and wasFocused whether the window then had the focus.
	presentedAt time.Time
	wasFocused  bool
}

// newWindow builds the app and opens it on the screen that the options ask for. Nothing is shown until run.
func newWindow(ctx context.Context, options Options) (*window, error) {
	p, err := newPlatform(options)
	if err != nil {
		return nil, err
	}
	open, err := firstAction(options, p)
	if err != nil {
		return nil, err
	}
	library, err := fonts.New(p.cacheDir)
	if err != nil {
		return nil, err
	}
	w := &window{
		done:     ctx.Done(),
		platform: p,
		fonts:    library,
		renderer: render.New(library),
		app:      app.New(p.backend, p.overrides, library),
		sound:    sound.NewPlayer(ctx, p.executable, p.cacheDir),

		fullscreen: fullscreenSync{isFullscreen: isFullscreen, setFullscreen: setFullscreen},
	}
	w.app.GUI.ScaleAt = func(percent int) float64 { return scaleFor(w.width, w.height, w.density, percent) }
	w.input = newInputPoller(&w.app.GUI)
	w.noAudioDevice = w.sound.NoDevice()
	open(w.app)
	return w, nil
}

// run shows the window until the game ends. The game is w itself, or a benchmark's wrapper that times its frames.
func (w *window) run(game ebiten.Game) error {
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSizeLimits(minWidth, minHeight, -1, -1)
	ebiten.SetWindowSize(initialSize())
	w.applyTheme()
	w.applyWindowState()
	ebiten.SetScreenClearedEveryFrame(false)

	// A desktop uses the class to match the window to spellcast.desktop, which gives its name and icon.
	runOptions := &ebiten.RunGameOptions{X11ClassName: "Spellcast", X11InstanceName: "spellcast"}
	err := ebiten.RunGameWithOptions(game, runOptions)
	if sound.IsDeviceLost(err) {
		// Ebitengine has closed the window, and a process can open only one, so a new process must carry on.
		suspended := w.app.Suspend()
		closeErr := w.app.Close()
		return errors.Join(closeErr, w.platform.reopenSilently(suspended))
	}
	if err != nil {
		err = fmt.Errorf("the window cannot be shown: %w", err)
	}
	return errors.Join(err, w.app.Close())
}

// initialSize returns the default size, reduced on a small monitor to leave room for the desktop's own bars.
func initialSize() (width, height int) {
	const barsHeight = 80
	monitor := ebiten.Monitor()
	if monitor == nil {
		return defaultWidth, defaultHeight
	}
	width, height = monitor.Size()
	if width <= 0 {
		return defaultWidth, defaultHeight
	}
	return max(minWidth, min(defaultWidth, width)), max(minHeight, min(defaultHeight, height-barsHeight))
}

// scaleFor returns how many pixels a point gets in a window of that size. Everything grows with a window that is
// larger than the default, and then by the player's percentage, but only as far as the smallest layout still fits.
func scaleFor(width, height, density float64, percent int) float64 {
	if height > width && width/density < minWidth {
		return portraitScale(width, height, density, percent)
	}
	natural := max(density, min(width/defaultWidth, height/defaultHeight))
	return min(natural*float64(percent)/100, width/minWidth, height/minHeight)
}

// portraitScale is scaleFor for an upright phone or tablet. A tablet shows the layouts of a large phone, enlarged.
func portraitScale(width, height, density float64, percent int) float64 {
	const largePhoneWidth, largePhoneHeight = 430, 844
	natural := max(density, min(width/largePhoneWidth, height/largePhoneHeight))
	wanted := max(natural*float64(percent)/100, width/widget.MaxPortraitWidth)
	return min(wanted, width/widget.MinPortraitWidth, height/widget.MinPortraitHeight)
}

// Update implements [ebiten.Game].
func (w *window) Update() error {
	select {
	case <-w.done:
		return ebiten.Termination
	case <-w.noAudioDevice:
		const text = "There is no audio device, so the game is silent."
		fmt.Fprintln(os.Stderr, "spellcast:", text)
		w.app.DisableAudio(text)
		w.noAudioDevice = nil
	default:
	}
	if w.fonts.Poll() {
		w.reloadFonts()
	}
	if drop := ebiten.DroppedFiles(); drop != nil {
		w.app.Drop(droppedPaths(drop, "."))
	}
	w.stepApp()
	w.playSounds()

	w.fullscreen.update(&w.app.Prefs.Fullscreen)
	if w.app.WindowState() != w.state {
		w.applyWindowState()
	}
	w.icon.applyIfReady()
	if w.app.QuitRequested() {
		return ebiten.Termination
	}
	return nil
}

// stepApp gives the app this tick's input, and takes in any art that has become ready.
func (w *window) stepApp() {
	if scale := scaleFor(w.width, w.height, w.density, w.app.Prefs.Scale); scale != w.scale {
		w.scale = scale
		w.app.SetSideways(w.width > w.height && scale < w.density)
	}
	bounds := scene.Rect{W: w.width / w.scale, H: w.height / w.scale}
	events := w.input.poll(w.scale)
	w.app.SetFocused(w.input.focused)
	w.app.GUI.IsArtLoading = w.renderer.IsLoading()
	w.app.Update(time.Now(), bounds, events)
	if w.app.GUI.Theme != w.theme {
		w.applyTheme()
		w.applyWindowState()
	}
	if w.draws > framesBeforeArt && w.renderer.Poll() {
		w.needsDraw = true
	}
	w.input.followFocus(&w.app.GUI, w.scale)
}

// reloadFonts has all text measured and drawn again.
func (w *window) reloadFonts() {
	w.app.GUI.FontVersion++
	w.app.Refresh()
	w.renderer.Invalidate()
}

// soundMusic gives the sound player's name for each kind of music that the app asks for.
var soundMusic = [...]sound.Music{
	app.NoMusic:     sound.NoMusic,
	app.TitleMusic:  sound.TitleMusic,
	app.DuelMusic:   sound.DuelMusic,
	app.ResultMusic: sound.ResultMusic,
}

// playSounds passes the app's volumes, its music and its new cues to the sound player.
func (w *window) playSounds() {
	state := w.app.AudioState()
	w.sound.SetOptions(sound.Options{
		Volume:      state.Volume,
		Music:       soundMusic[state.Music],
		MusicVolume: state.MusicVolume,
		Danger:      state.Danger,
		Theme:       w.theme,
		DuelKey:     state.DuelKey,
		CanResume:   state.CanResume,
	})
	for _, event := range w.app.TakeSounds() {
		w.sound.Play(event.Cue, event.Shared)
	}
}

// applyTheme switches to the fonts of the app's theme.
func (w *window) applyTheme() {
	w.theme = w.app.GUI.Theme
	w.fonts.SetThemeFonts(w.theme.Fonts)
	w.reloadFonts()
}

// applyWindowState gives the window the title, the icon and the position that the app asks for.
func (w *window) applyWindowState() {
	previous := w.state
	w.state = w.app.WindowState()

	title := "Spellcast"
	if w.state.Name != "" {
		title = w.state.Name + " - " + title
	}
	ebiten.SetWindowTitle(title)

	var picks []string
	if board := w.app.Board(); board != nil {
		picks = board.Lineup.Figures
	}
	seat := min(max(w.state.Wizard, 1), duel.MaxWizards)
	w.icon.request(w.theme.Art().SeatFigures(picks)[seat-1])

	moved := w.state.WindowIndex != previous.WindowIndex || w.state.WindowCount != previous.WindowCount
	if monitor := ebiten.Monitor(); monitor != nil && w.state.WindowCount > 1 && moved {
		place := tileWindow(image.Pt(monitor.Size()), w.state.WindowIndex, min(w.state.WindowCount, duel.MaxWizards))
		ebiten.SetWindowSize(place.Dx(), place.Dy())
		ebiten.SetWindowPosition(place.Min.X, place.Min.Y)
	}
}

// Draw implements [ebiten.Game]. It leaves an unchanged screen alone, which lets Ebitengine skip the frame.
func (w *window) Draw(screen *ebiten.Image) {
	w.draws++
	switch {
	case w.scale <= 0:
		return // Update has not run yet.
	case w.app.BuildScene() || w.needsDraw:
		w.renderer.Draw(screen, w.app.GUI.Marks, w.scale)
		w.needsDraw = false
	case w.input.focused != w.wasFocused || time.Since(w.presentedAt) > maxPresentInterval:
		w.renderer.ForcePresent(screen)
		w.wasFocused = w.input.focused
		w.presentedAt = time.Now()
	}
}

// DrawFinalScreen implements [ebiten.FinalScreenDrawer]. The screen is opaque, so it is copied rather than blended,
// which is quicker with software drawing.
func (*window) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	screen.DrawImage(offscreen, &ebiten.DrawImageOptions{GeoM: geoM, Blend: ebiten.BlendCopy})
}

// LayoutF implements [ebiten.LayoutFer]. It asks for one pixel of screen image for each pixel of the display.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	w.density = ebiten.Monitor().DeviceScaleFactor()
	w.width = max(1, math.Round(width*w.density))
	w.height = max(1, math.Round(height*w.density))
	return w.width, w.height
}

// Layout implements [ebiten.Game]. Ebitengine never calls it, because there is a LayoutF.
func (*window) Layout(width, height int) (int, int) { return width, height }
