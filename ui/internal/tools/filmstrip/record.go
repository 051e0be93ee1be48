package main

import (
	"image"
	"os"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/internal/settings"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/render"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A clip is the frames of some turns.
type clip struct {
	frames []*image.RGBA
	// stage is the part of each frame that the stage fills.
	stage image.Rectangle
}

// A camera builds and draws a board at any time that it is told.
type camera struct {
	gui      widget.GUI
	board    *board.Board
	renderer *render.Renderer
	screen   *ebiten.Image
}

// record plays the last turns of a script as its first wizard sees them.
func record(path string, o options) (clip, error) {
	script, err := os.ReadFile(path)
	if err != nil {
		return clip{}, err
	}
	duel, err := replay.DecodeToWatch(path, script, 0)
	if err != nil {
		return clip{}, err
	}
	c, err := newCamera(o)
	if err != nil {
		return clip{}, err
	}
	sets := duel.Frames(1)
	skipped := max(1, len(sets)-o.turns)
	c.board.ShowEvents(slices.Concat(sets[:skipped]...), false, c.gui.Now)

	var result clip
	for _, events := range sets[skipped:] {
		result.frames = append(result.frames, c.take())
		c.board.ShowEvents(events, true, c.gui.Now)
		stage := c.board.Layout().Arena
		result.stage = image.Rect(int(stage.X), int(stage.Y), int(stage.Right()), int(stage.Bottom()))
		for c.board.IsAnimating() {
			c.gui.Now = c.gui.Now.Add(o.interval)
			result.frames = append(result.frames, c.take())
		}
	}
	return result, nil
}

func newCamera(o options) (*camera, error) {
	library, err := fonts.New("")
	if err != nil {
		return nil, err
	}
	library.SetThemeFonts(o.theme.Fonts)
	c := &camera{renderer: render.New(library), screen: ebiten.NewImage(o.width, o.height)}
	c.gui = widget.GUI{Measurer: library, Now: time.Now(), Motion: widget.Motion{Speed: 1, IsReduced: o.isReduced}}
	c.gui.Bounds = scene.Rect{W: float64(o.width), H: float64(o.height)}
	c.gui.SetTheme(o.theme)

	ignore := func() {}
	actions := board.Actions{PlaySound: func(string, bool) {}, OpenSpellbook: ignore, OpenKeyHelp: ignore}
	c.board = board.New(actions, new(settings.Defaults()))
	c.board.Overlay = &board.Overlay{}
	return c, nil
}

// take draws the board at the GUI's time, once all its art is ready, and returns the pixels.
func (c *camera) take() *image.RGBA {
	c.gui.AdvanceIdleClock(true, true)
	c.board.Tick(c.gui.Now)
	c.gui.Invalidate()
	c.gui.Build(c.board)
	c.renderer.Draw(c.screen, c.gui.Marks, 1)
	for c.renderer.IsLoading() {
		time.Sleep(time.Millisecond)
		if c.renderer.Poll() {
			c.renderer.Draw(c.screen, c.gui.Marks, 1)
		}
	}
	frame := image.NewRGBA(c.screen.Bounds())
	c.screen.ReadPixels(frame.Pix)
	return frame
}
