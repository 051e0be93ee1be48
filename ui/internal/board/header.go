package board

import (
	"fmt"
	"math"
	"time"

	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// urgentSeconds is the time left at which the clock is drawn in the colour of harm.
const urgentSeconds = 10

// header is the component along the top of the board: the title, the turn and its status, and three buttons.
type header struct {
	model *model
}

func (h *header) build(gui *widget.GUI, layout *Layout) {
	area := layout.Header.Inset(4, 0)
	titleWidth := h.drawTitle(gui, area, layout.Small)
	area.CutLeft(titleWidth + 16)
	h.drawStatus(gui, area, layout)
	h.buildButtons(gui, layout)
}

// drawTitle draws the game's name at the left of the area, and returns its width. At a shared desktop it draws the
// player's name instead, and frames the window in the player's colour, so that the windows can be told apart.
func (h *header) drawTitle(gui *widget.GUI, area scene.Rect, small bool) float64 {
	title, colour := "Spellcast", gui.Colours.Accent
	if player := h.model.player(); player != nil && h.model.options.SharedDesktop {
		title, colour = player.Name, gameui.SideColour(gui, player.ID)
		gui.Outline(gui.Bounds, 0, 3, colour)
	}
	font := scene.Caps.At(26)
	if small {
		font.Size = 20
	}
	area.W = 200
	return gui.Text(area, title, widget.ShrinkToFit(gui, title, font, area.W, 12), colour, widget.Left)
}

// drawStatus draws the turn's name, the status and any clock. While the log is out of sight, it also says how many
// people are watching, if there is room.
func (h *header) drawStatus(gui *widget.GUI, area scene.Rect, layout *Layout) {
	turn := narrate.Text(narrate.TurnName(h.model.view.Now()))
	status := narrate.Phrase{{Text: statusText(h.model), Style: narrate.SpellName}}
	line := narrate.Format("{}  ·  {}", turn, status)
	if deadline, running := h.model.shownDeadline(); running {
		secondsLeft := int(math.Ceil(max(0, deadline.Sub(gui.Now).Seconds())))
		line = narrate.Format("{}  ·  {}", line, clockPhrase(secondsLeft))
		if gameui.PhraseWidth(gui, line, 15) > area.W {
			line = narrate.Format("{}  ·  {}", turn, clockPhrase(secondsLeft)) // The plan bar gives the status too.
		}
		nextSecond := deadline.Add(-time.Duration(secondsLeft-1) * time.Second)
		gui.WakeAt(nextSecond)
	}
	if count := h.model.presence.table.Spectators; count > 0 && !layout.showsLog(h.model.logDrawerOpen) {
		longer := narrate.Format("{}  ·  {}", line, narrate.Text(fmt.Sprint(count, " watching")))
		if gameui.PhraseWidth(gui, longer, 15) <= area.W {
			line = longer
		}
	}
	gameui.DrawPhrase(gui, area, line, 15, gui.Colours.Quiet, widget.Centre)
}

func clockPhrase(secondsLeft int) narrate.Phrase {
	clock := narrate.Span{Text: narrate.FormatTimeLeft(float64(secondsLeft))}
	if secondsLeft <= urgentSeconds {
		clock.Style = narrate.Harm
	}
	return narrate.Phrase{clock}
}

// buildButtons builds the row of buttons. In a small window, the button for the log's drawer replaces Keys.
func (h *header) buildButtons(gui *widget.GUI, layout *Layout) {
	m := h.model
	middle := widget.Button{Label: "Keys", Click: m.actions.OpenKeyHelp}
	if layout.Small {
		toggleDrawer := func() { m.logDrawerOpen = !m.logDrawerOpen }
		middle = widget.Button{Label: "Log", Chosen: m.logDrawerOpen, Click: toggleDrawer}
	}
	buttons := []widget.Button{
		{Label: "Spellbook", Click: m.actions.OpenSpellbook},
		middle,
		{ID: menuButtonID, Label: "Menu", Menu: func() *widget.Menu { return h.menu(gui) }},
	}
	for i, button := range buttons {
		button.TabOrder = tabHeader
		widget.DrawButton(gui, layout.HeaderButtons.Column(i, len(buttons), 8), button)
	}
}

// menu returns the menu that the Menu button opens.
func (h *header) menu(gui *widget.GUI) *widget.Menu {
	m := h.model
	rows := []widget.Button{
		{Label: "Settings", Click: m.actions.OpenSettings},
		{Label: "Keys", Click: m.actions.OpenKeyHelp},
	}
	if overlay := m.options.Overlay; overlay != nil {
		rows = append(rows, overlay.Menu...)
	} else if m.isFighting() {
		label := "Hide my gestures"
		if m.options.HidePlan {
			label = "Stop hiding my gestures"
		}
		rows = append(rows, widget.Button{Label: label, Click: m.privacy.toggleHiding})
	}
	if len(m.closedWindows()) > 0 {
		rows = append(rows, reopenButton(m, 0))
	}
	if m.isFighting() && m.options.Capabilities.Resign {
		rows = append(rows, widget.Button{Label: "Resign…", Click: m.actions.Resign})
	}
	rows = append(rows, widget.Button{Label: "Back to the menu", Click: m.actions.Leave})
	return widget.NewButtonMenu(gui, "Menu", 230, rows)
}
