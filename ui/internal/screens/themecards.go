package screens

import (
	"fmt"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/themes"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A ThemeCard is one item in the row of themes in the [Settings] dialog.
type ThemeCard struct {
	// ID is what [Settings.ChooseTheme] is called with.
	ID string
	// Theme is nil if the theme cannot be used, and Err then says why.
	Theme *themes.Theme
	Err   error
}

const (
	// maxVisibleCards is how many cards are on show at once.
	maxVisibleCards = 4
	// builtInCards is how many themes the game comes with. There is always room for that many cards.
	builtInCards = 3
)

// buildThemeCards builds the row of themes, which scrolls if there are too many to show.
func (d *Settings) buildThemeCards(gui *widget.GUI, r scene.Rect) {
	current := d.currentCard(gui)
	if !d.hasUsedCards {
		d.firstCard = current - maxVisibleCards + 1
	}
	d.firstCard = max(0, min(d.firstCard, len(d.Themes)-maxVisibleCards))

	gui.AddZone(widget.Zone{Rect: r, WheelNotches: func(notches int) { d.scrollCards(-notches) }})
	if len(d.Themes) > maxVisibleCards {
		r = d.buildCardArrows(gui, r)
	}
	visible := min(len(d.Themes), maxVisibleCards)
	for column := range visible {
		index := d.firstCard + column
		d.buildThemeCard(gui, r.Column(column, max(builtInCards, visible), 10), index, index == current)
	}
}

// buildThemeList cuts a row for each theme off the top of a sheet's body.
func (d *Settings) buildThemeList(gui *widget.GUI, body *scene.Rect) {
	const cardHeight = 72
	current := d.currentCard(gui)
	// The built-in themes have their rows from the start, so that the settings below do not move as the cards load.
	rows := CutGrid(body, max(len(d.Themes), builtInCards), 1, cardHeight, 2)
	for i := range d.Themes {
		d.buildThemeCard(gui, rows[i], i, i == current)
	}
}

// currentCard returns the index in d.Themes of the theme in use, or -1.
func (d *Settings) currentCard(gui *widget.GUI) int {
	return slices.IndexFunc(d.Themes, func(card ThemeCard) bool {
		return card.Theme != nil && card.Theme.Same(gui.Theme)
	})
}

// scrollCards scrolls the row by a number of cards. The next build keeps the result in range.
func (d *Settings) scrollCards(by int) {
	d.firstCard += by
	d.hasUsedCards = true
}

// buildCardArrows draws the buttons that scroll the row, and says which cards are on show. It returns the space
// between the buttons.
func (d *Settings) buildCardArrows(gui *widget.GUI, r scene.Rect) scene.Rect {
	caption := fmt.Sprintf("Themes %d to %d of %d", d.firstCard+1, d.firstCard+maxVisibleCards, len(d.Themes))
	captionRect := scene.Rect{X: r.X, Y: r.Y - 20, W: r.W, H: 18}
	gui.Text(captionRect, caption, scene.Regular.At(13), gui.Colours.Quiet, widget.Right)
	widget.DrawButton(gui, r.CutLeft(32), widget.Button{Label: "←", Click: func() { d.scrollCards(-maxVisibleCards) }})
	widget.DrawButton(gui, r.CutRight(32), widget.Button{Label: "→", Click: func() { d.scrollCards(maxVisibleCards) }})
	return r.Inset(8, 0)
}

// buildThemeCard builds the card at an index in d.Themes. The card of the theme in use is outlined.
func (d *Settings) buildThemeCard(gui *widget.GUI, r scene.Rect, index int, isCurrent bool) {
	card := d.Themes[index]
	if isCurrent {
		card.Theme = gui.Theme // The GUI's copy is newer, if the theme's files are being edited.
		gui.OutlineBox(r, widget.PanelShape, 2, gui.Colours.Accent)
	}
	choose := func() {
		d.hasUsedCards = true
		d.ChooseTheme(card.ID)
	}
	gui.AddZone(widget.Zone{
		ID:       card.controlID(),
		Rect:     r,
		TabOrder: contentTabOrder,
		Click:    choose,
		Tooltip:  card.tooltip(gui, r),
		Key: func(event input.Event) bool {
			if event.Kind == input.Enter {
				choose()
				return true
			}
			return d.moveCardFocus(gui, index, event.Kind)
		},
	})
	card.draw(gui, r.Inset(4, 4))
}

// moveCardFocus moves the focus from the card at an index to the one that a key leads to, and scrolls that card into
// sight. It reports whether the key is one that moves the focus.
func (d *Settings) moveCardFocus(gui *widget.GUI, from int, key input.Kind) bool {
	last := len(d.Themes) - 1
	var to int
	switch key {
	case input.Left:
		to = from - 1
	case input.Right:
		to = from + 1
	case input.PageUp:
		to = from - maxVisibleCards
	case input.PageDown:
		to = from + maxVisibleCards
	case input.Home:
		to = 0
	case input.End:
		to = last
	default:
		return false
	}
	to = max(0, min(to, last))
	d.firstCard = max(to-maxVisibleCards+1, min(d.firstCard, to))
	d.hasUsedCards = true
	gui.Focus(d.Themes[to].controlID())
	return true
}

func (c ThemeCard) controlID() widget.ID { return widget.ID{Name: "theme " + c.ID} }

// tooltip returns the function that draws the tooltip of a card at r, or nil if the card needs none.
func (c ThemeCard) tooltip(gui *widget.GUI, r scene.Rect) func() {
	if c.Err != nil {
		return func() { gameui.DrawPhraseTooltip(gui, r, narrate.ErrorSentence(c.Err)) }
	}
	// A name that is cut short has a tooltip of its own, but only the pointer can reach that one.
	if !gui.IsUsingMouse() && gui.Width(c.Theme.Name, scene.Bold.At(minTextSize)) > r.W-28 {
		return func() { widget.DrawTooltip(gui, r, widget.Plain(c.Theme.Name)) }
	}
	return nil
}

// labels returns the two lines of text on the card.
func (c ThemeCard) labels() (name, note string) {
	switch {
	case c.Theme == nil:
		return c.ID, "It cannot be used."
	case c.Theme.Author == "":
		return c.Theme.Name, ""
	default:
		return c.Theme.Name, "by " + c.Theme.Author
	}
}

// draw draws the card in its own theme, if that can be used, as a preview. The name lies under the sample, or in a
// portrait window beside it.
func (c ThemeCard) draw(gui *widget.GUI, r scene.Rect) {
	if c.Theme != nil {
		previous := gui.Theme
		gui.SetTheme(c.Theme)
		defer gui.SetTheme(previous)
	}
	gui.FillBox(r, widget.ControlShape, gui.Colours.Background)
	gui.OutlineBox(r, widget.ControlShape, 1, gui.Colours.Outline)
	if gui.IsHovered(c.controlID()) {
		gui.OutlineBox(r, widget.ControlShape, 2, gui.Colours.Text)
	}
	inner := r.Inset(4, 4)
	const captionHeight = 33
	var caption scene.Rect
	if gui.IsPortrait() {
		caption = inner.CutLeft(math.Round(inner.W * 0.42))
		caption = caption.Centre().Around(caption.W-12, captionHeight)
	} else {
		caption = inner.CutBottom(captionHeight).Inset(6, 0)
	}
	name, note := c.labels()
	nameFont := widget.ShrinkToFit(gui, name, scene.Bold.At(15), caption.W, minTextSize)
	gui.Text(caption.CutTop(20), name, nameFont, gui.Colours.Accent, widget.Left)
	gui.Text(caption, note, scene.Regular.At(11), gui.Colours.Quiet, widget.Left)
	if c.Theme != nil {
		drawThemeSample(gui, inner)
	}
}

// drawThemeSample draws a portrait and three gestures on a stage, in the GUI's current theme. The portrait and the
// stage are rasterised in the background.
func drawThemeSample(gui *widget.GUI, r scene.Rect) {
	const portraitSide = 48
	gui.Backdrop(gui.Theme.Art().Stages[0], r)
	r = r.Inset(6, 0)
	gameui.DrawPortrait(gui, r.CutLeft(portraitSide).Centre().Square(portraitSide), 1)
	side := math.Trunc(min(36, (r.W-4)/3-3))
	for _, gesture := range []duel.Gesture{duel.Wave, duel.Palm, duel.Snap} {
		gameui.DrawTile(gui, r.CutRight(side+3).Centre().Square(side), gesture, duel.Right)
	}
}
