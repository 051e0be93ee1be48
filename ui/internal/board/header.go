package board

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// urgentSeconds is the time left at which the clock is drawn in the colour of harm.
const urgentSeconds = 10

// statusFontSize is the size of the turn's name and its status.
const statusFontSize = 15

// header is the component along the top of the board: the logo, the rules, the turn and its status, and a row of
// buttons.
type header struct {
	model *model
	// campaign is nil outside the campaign.
	campaign *CampaignDuel
}

func (h *header) build(gui *widget.GUI, layout *Layout) {
	if layout.IsPortrait {
		h.buildPortrait(gui, layout)
		return
	}
	area := layout.Header
	area.CutLeft(6)
	titleWidth := h.drawTitle(gui, area)
	area.CutLeft(titleWidth + 12)
	h.buildButtons(gui, &area, layout)
	area.CutRight(6)
	if h.campaign != nil {
		h.buildCampaignPlate(gui, &area)
	} else {
		h.buildClubPlate(gui, &area)
		h.buildRulesPlate(gui, &area)
	}
	drawStatusLine(gui, area, layout.PlanBar.Centre().X, h.statusLine(gui, layout, area.W))
}

// buildRulesPlate names the rules, unless they are the plain classic rules, and cuts their plate from the left of the
// area. The plate has a shorter name if the status needs the room, and its tooltip says everything.
func (h *header) buildRulesPlate(gui *widget.GUI, area *scene.Rect) {
	const statusRoom = 400
	if !h.namesRules() {
		return
	}
	options := rulesets.Of(&h.model.view).Options()
	fits := func(text string) bool { return headerPlateWidth(gui, text) <= area.W-statusRoom }
	buildHeaderPlate(gui, area, "rules", narrate.RulesSummaryThatFits(options, fits), narrate.RulesInFull(options))
}

const headerPlateFontSize = 12

func headerPlateWidth(gui *widget.GUI, text string) float64 {
	const padding = 22
	return math.Round(gui.Width(text, scene.Regular.At(headerPlateFontSize))) + padding
}

// buildHeaderPlate builds a plate with a text and a tooltip, and cuts it from the left of the area.
func buildHeaderPlate(gui *widget.GUI, area *scene.Rect, name, text string, tooltip []narrate.Phrase) {
	const height = 20
	width := headerPlateWidth(gui, text)
	plate := area.CutLeft(width).Centre().Around(width, height)
	area.CutLeft(8)
	widget.DrawPlate(gui, plate, gui.Shades.PanelFoot, gui.Shades.Brass)
	gui.Text(plate, text, scene.Regular.At(headerPlateFontSize), gui.Colours.Text, widget.Centre)
	gui.AddZone(widget.Zone{
		ID:       widget.ID{Name: name},
		Rect:     plate,
		TabOrder: tabHeader,
		Tooltip:  func() { gameui.DrawPhraseTooltip(gui, plate, tooltip...) },
	})
}

// namesRules reports whether the header names the rules. A spell's example bans the spells that the campaign has yet to
// teach, which a newcomer need not be told.
func (h *header) namesRules() bool {
	isExample := h.model.options.coach() != nil && !rulesets.Of(&h.model.view).Options().Warlocks
	return h.model.view.Rules != "" && !isExample
}

// drawTitle draws the game's logo at the left of the area, and returns its width. At a shared desktop it draws the
// player's name instead, and frames the window in the player's colour, so that the windows can be told apart.
func (h *header) drawTitle(gui *widget.GUI, area scene.Rect) float64 {
	title, colour := "Spellcast", gui.Colours.Accent
	if player := h.model.player(); player != nil && h.model.options.SharedDesktop {
		title, colour = player.Name, gameui.SideColour(gui, player.ID)
		gui.Outline(gui.Bounds, 0, 3, colour)
	} else if logo := gui.Theme.Art().Logo; logo != nil {
		area = area.Inset(0, 2)
		area.W = min(160, math.Round(area.H*logo.Size.X/logo.Size.Y))
		gui.FitSprite(logo, area, scene.White, scene.Shading{})
		return area.W
	}
	area.W = 200
	font := widget.ShrinkToFit(gui, title, scene.Caps.At(math.Round(area.H*0.6)), area.W, 12)
	return gui.Text(area, title, font, colour, widget.Left)
}

// statusLine returns the turn's name, the status and any clock. While the log is out of sight, it also says how many
// people are watching, if that fits in the width.
func (h *header) statusLine(gui *widget.GUI, layout *Layout, width float64) narrate.Phrase {
	m := h.model
	turn, text := narrate.Text(narrate.TurnName(m.shownView().Now())), statusText(m)
	if m.timeline.IsPlaying() {
		text = "The spells fly"
	}
	line := narrate.Format("{}  ·  {}", turn, narrate.Phrase{{Text: text, Style: narrate.SpellName}})
	if clock := h.clock(gui); clock != nil {
		line = narrate.Format("{}  ·  {}", line, clock)
		if gameui.PhraseWidth(gui, line, statusFontSize) > width {
			line = narrate.Format("{}  ·  {}", turn, clock) // The plan bar gives the status too.
		}
	}
	if count := m.presence.table.Spectators; count > 0 && !layout.showsLog(m.logDrawerOpen) {
		longer := narrate.Format("{}  ·  {}", line, narrate.Text(fmt.Sprint(count, " watching")))
		if gameui.PhraseWidth(gui, longer, statusFontSize) <= width {
			line = longer
		}
	}
	return line
}

// drawStatusLine draws a line in an area, as nearly centred on centreX as it can be, with a rule on each side.
func drawStatusLine(gui *widget.GUI, area scene.Rect, centreX float64, line narrate.Phrase) {
	const ruleGap, maxRuleWidth = 16, 145
	width := min(area.W, gameui.PhraseWidth(gui, line, statusFontSize))
	text := scene.Point{X: centreX, Y: area.Centre().Y}.Around(width, area.H).Within(area)
	gameui.DrawPhrase(gui, text, line, statusFontSize, gui.Colours.Quiet, widget.Centre)
	rule := area
	rule.W = min(maxRuleWidth, text.X-area.X-ruleGap, area.Right()-text.Right()-ruleGap)
	rule.X = text.X - ruleGap - rule.W
	widget.DrawRule(gui, rule, widget.Right)
	rule.X = text.Right() + ruleGap
	widget.DrawRule(gui, rule, widget.Left)
}

// clock returns the time that is left, or nil if no clock is running. It asks for a build when that time next changes.
func (h *header) clock(gui *widget.GUI) narrate.Phrase {
	deadline, running := h.model.shownDeadline()
	if !running {
		return nil
	}
	if h.model.isSlow() {
		return slowClock(gui, deadline, gui.IsPortrait())
	}
	secondsLeft := int(math.Ceil(max(0, deadline.Sub(gui.Now).Seconds())))
	gui.WakeAt(deadline.Add(-time.Duration(secondsLeft-1) * time.Second))
	clock := narrate.Span{Text: narrate.FormatTimeLeft(float64(secondsLeft))}
	if secondsLeft <= urgentSeconds {
		clock.Style = narrate.Harm
	}
	return narrate.Phrase{clock}
}

// buildButtons builds the row of buttons, and cuts it from the right of the area.
func (h *header) buildButtons(gui *widget.GUI, area *scene.Rect, layout *Layout) {
	const gap, height = 4, 28
	padding := 36.0
	if layout.Small {
		padding = 22
	}
	buttons := h.buttons(gui, layout)
	widths, total := make([]float64, len(buttons)), 0.0
	for i, button := range buttons {
		widths[i] = math.Round(gui.Width(button.Label, scene.Regular.At(14)) + padding)
		total += gap + widths[i]
	}
	row := area.CutRight(total).Centre().Around(total, height)
	for i, button := range buttons {
		row.CutLeft(gap)
		place := row.CutLeft(widths[i])
		widget.DrawButton(gui, place, button)
		if button.ID == chronicleButtonID && h.model.unreadChat > 0 {
			drawUnreadCount(gui, place, h.model.unreadChat)
		}
	}
}

// offersHint reports whether the Hint button can be pressed. It can while a turn plays out, so that the button does not
// give away how that turn ends.
func (m *model) offersHint() bool {
	return m.areHintsAllowed() && !m.privacy.hidesPlan() && (m.canHint() || m.timeline.IsPlaying())
}

// buttons returns the header's buttons. Where the log is a drawer, the button that opens it replaces Keys.
func (h *header) buttons(gui *widget.GUI, layout *Layout) []widget.Button {
	m := h.model
	var buttons []widget.Button
	if m.offersHint() {
		toggle := func() { m.toggleHint(gui.Now) }
		hint := widget.Button{ID: hintButtonID, Label: "Hint", Chosen: m.isHintVisible(), Click: toggle}
		hint.TabOrder = tabCommit
		buttons = append(buttons, hint)
	}
	add := func(button widget.Button) {
		button.TabOrder = tabHeader
		buttons = append(buttons, button)
	}
	if next, ok := nextDuelButton(m); ok && !layout.HasDrawer && m.mode() != modeWaiting {
		add(next)
	}
	if layout.HasDrawer {
		if m.options.canChat() && !layout.Small {
			add(widget.Button{Label: "Talk", Click: func() { openChat(m, gui) }})
		}
		toggle := func() { m.logDrawerOpen = !m.logDrawerOpen }
		add(widget.Button{ID: chronicleButtonID, Label: "Chronicle", Chosen: m.logDrawerOpen, Click: toggle})
	}
	add(widget.Button{Label: "Spellbook", Click: m.actions.OpenSpellbook})
	if !layout.HasDrawer && !gui.IsTouch() {
		add(widget.Button{Label: "Keys", Click: m.actions.OpenKeyHelp})
	}
	add(widget.Button{ID: menuButtonID, Label: "Menu", Menu: func() *widget.Menu { return h.menu(gui) }})
	return buttons
}

// drawUnreadCount puts the number of unread lines of chat on the corner of a button.
func drawUnreadCount(gui *widget.GUI, button scene.Rect, count int) {
	badge := scene.Point{X: button.Right() - 4, Y: button.Y + 5}.Square(16)
	gui.Shape(scene.Disc, badge, gui.Colours.Accent)
	gui.Text(badge, strconv.Itoa(min(count, 99)), scene.Bold.At(11), gui.Colours.OnAccent, widget.Centre)
}

// menu returns the menu that the Menu button opens.
func (h *header) menu(gui *widget.GUI) *widget.Menu {
	m := h.model
	rows := []widget.Button{
		{Label: "Settings", Click: m.actions.OpenSettings},
		{Label: gameui.ByDevice(gui, "Keys", "Touch help"), Click: m.actions.OpenKeyHelp},
	}
	if gui.IsTouch() && m.mode() == modeOver && m.options.Overlay == nil {
		rows = append(rows, widget.Button{Label: "See the result", Click: m.showEndScreen})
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
	if m.options.canChat() {
		rows = append(rows, peopleButton(m, 0))
	}
	if m.options.OpenInvite != nil {
		rows = append(rows, widget.Button{Label: "Invite a friend", Click: m.options.OpenInvite})
	}
	if len(m.closedWindows()) > 0 {
		rows = append(rows, reopenButton(m, 0))
	}
	if m.isFighting() && m.options.Capabilities.Resign {
		rows = append(rows, widget.Button{Label: "Resign…", Click: m.actions.Resign})
	}
	if h.campaign != nil {
		rows = append(rows, widget.Button{Label: "Back to the map", Click: h.campaign.OpenMap})
	}
	if next, ok := nextDuelButton(m); ok {
		rows = append(rows, next)
	}
	leave := widget.Button{Label: m.leaveLabel("Back to the hall", "Back to the menu"), Click: m.actions.Leave}
	rows = append(rows, leave)
	return widget.NewButtonMenu(gui, "Menu", 230, rows)
}
