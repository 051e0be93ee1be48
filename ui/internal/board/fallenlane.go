package board

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// fallenLane builds what is special in the lane of a wizard who is out of the duel. It lasts for one build.
type fallenLane struct {
	model  *model
	gui    *widget.GUI
	wizard *duel.Being
	// isExpanded points at the player's choice to see the wizard's gestures.
	isExpanded *bool
}

// buildStrip builds a collapsed lane, which says how and when the wizard fell. A click on it expands the lane.
func (f fallenLane) buildStrip(strip scene.Rect) {
	gui := f.gui
	id := f.addToggle(strip)
	widget.DrawWell(gui, strip, widget.HoverColour(gui, id, gui.Shades.PanelFoot))
	inside := strip.Inset(10, 0)
	portrait := inside.CutLeft(strip.H).Centre().Square(min(32, strip.H-6))
	f.model.options.Lineup.DrawFallenPortrait(gui, portrait, f.wizard.ID)
	inside.CutLeft(6)
	widget.DrawChevron(gui, inside.CutRight(20).Centre())
	if strip.W >= minPortraitLaneWidth {
		width := gui.Text(inside.Add(-4, 0), "Show gestures", scene.Regular.At(12), gui.Colours.Quiet, widget.Right)
		inside.CutRight(width + 16)
	}
	if strip.W >= minWideLaneWidth { // In a narrower strip, the sentence alone names the wizard.
		width := gui.Text(inside, f.wizard.Name, scene.Caps.At(16), gui.Colours.Quiet, widget.Left)
		inside.CutLeft(width + 12)
	}
	sentence, fontSize := f.describeFall(), 13.0
	if gui.IsPortrait() {
		gameui.DrawFittedParagraph(gui, inside, sentence, fontSize, gui.Colours.Quiet)
		return
	}
	if gameui.PhraseWidth(gui, sentence, fontSize) > inside.W {
		fontSize = 11
	}
	gameui.DrawPhrase(gui, inside, sentence, fontSize, gui.Colours.Quiet, widget.Left)
}

// describeFall says how and when the wizard left the duel.
func (f fallenLane) describeFall() narrate.Phrase {
	narrator, falls := f.model.narrator(), f.model.ledger.Falls()
	index := slices.IndexFunc(falls, func(fall damage.Fall) bool { return fall.Wizard == f.wizard.ID })
	if index < 0 { // The ledger forgets a fall when the wizard is raised, before the stage has shown that.
		return narrate.Format("{} fell.", narrator.Name(f.wizard.ID)).Capitalised()
	}
	return narrator.Fall(falls[index])
}

// buildCollapseButton builds the control that makes an expanded lane a strip again, at the right of an area.
func (f fallenLane) buildCollapseButton(area scene.Rect) {
	const width = 120
	gui := f.gui
	button := area.CutRight(min(width, area.W))
	button = button.Centre().Around(button.W, buttonHeight(gui))
	id := f.addToggle(button)
	widget.DrawWell(gui, button, widget.HoverColour(gui, id, gui.Colours.Field))
	if button.W == width {
		gui.Text(button.CutLeft(width-28), "Hide gestures", scene.Regular.At(12), gui.Colours.Quiet, widget.Right)
	}
	tip := button.Centre().Add(0, -3)
	gui.Line(2, gui.Colours.Quiet, tip.Add(-5, 5.5), tip, tip.Add(5, 5.5))
}

// addToggle makes an area expand or collapse the lane, and returns the control's ID.
func (f fallenLane) addToggle(area scene.Rect) widget.ID {
	id := widget.ID{Name: "fallen", N: int(f.wizard.ID)}
	toggle := func() { *f.isExpanded = !*f.isExpanded }
	f.gui.AddZone(widget.Zone{ID: id, Rect: area, TabOrder: tabLanes, Click: toggle})
	return id
}
