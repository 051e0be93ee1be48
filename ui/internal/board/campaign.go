package board

// This file holds what a board is told about the campaign and the player's profile, and shows it in the header.

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A CampaignDuel says what a duel of the campaign is fought for, and where the player can go from its end.
type CampaignDuel struct {
	// Title names the stop or the challenge, and Description says what is special about its duel.
	Title, Description string
	// Goals is empty for a challenge.
	Goals []Goal
	// Tip is advice against the opponent, for the end screen of a duel that was not won.
	Tip string
	// Unlocked holds the spells that the player's win has brought into the campaign.
	Unlocked []UnlockedSpell
	// IsTowerWon is true if the player has just beaten the last opponent for the first time.
	IsTowerWon bool
	// Onward is the end screen's primary button after a win. After any other result, that is another try.
	Onward widget.Button
	// OpenMap goes back to the campaign's map.
	OpenMap func()
}

// A Goal is one of the goals of a campaign's duel.
type Goal struct {
	Text    narrate.Phrase
	HasStar bool
	// IsMet is true if the duel has earned the star, or will once it is won. Detail, which may be empty, says how the
	// goal has fared.
	IsMet  bool
	Detail string
}

// An UnlockedSpell is a spell that the next duel of the campaign adds.
type UnlockedSpell struct {
	Spell duel.Spell
	// Summary says in a few words what the spell does.
	Summary string
}

// An Award is a piece of news for the end screen, such as a change of rating or a new achievement.
type Award struct {
	Title, Detail string
	// Icon is the spell whose picture stands beside the text, or NoSpell.
	Icon duel.Spell
}

// SetCampaign tells the board that its duel is part of the campaign. The caller may go on changing the value.
func (b *Board) SetCampaign(c *CampaignDuel) {
	b.header.campaign = c
	b.endScreen.campaign = c
}

// SetAwards replaces the news that the end screen gives about the player's profile.
func (b *Board) SetAwards(awards []Award) { b.endScreen.awards = awards }

// buildCampaignPlate names the stop and shows its stars, and cuts their plate from the left of the area. The plate's
// tooltip lists the goals.
func (h *header) buildCampaignPlate(gui *widget.GUI, area *scene.Rect) {
	const padding, height, starSide = 11, 22, 17
	campaign, font := h.campaign, scene.Regular.At(12)
	label := "Challenge"
	if len(campaign.Goals) > 0 {
		label = "Goals"
	}
	labelWidth := math.Ceil(gui.Width(label, font)) + 3
	width := labelWidth + float64(len(campaign.Goals))*starSide + 2*padding
	plate := area.CutLeft(width).Centre().Around(width, height)
	area.CutLeft(8)
	widget.DrawPlate(gui, plate, gui.Shades.PanelFoot, gui.Shades.Brass)
	inside := plate.Inset(padding, 0)
	gui.Text(inside.CutLeft(labelWidth), label, font, gui.Colours.Text, widget.Left)

	for _, goal := range campaign.Goals {
		drawGoalStar(gui, inside.CutLeft(starSide).Centre().Square(starSide), goal)
	}
	gui.AddZone(widget.Zone{
		ID:       widget.ID{Name: "goals"},
		Rect:     plate,
		TabOrder: tabHeader,
		Tooltip:  func() { gameui.DrawPhraseTooltip(gui, plate, describeGoals(campaign)...) },
	})
}

// drawGoalStar draws a goal's star, with a check mark if winning the duel would earn it.
func drawGoalStar(gui *widget.GUI, square scene.Rect, goal Goal) {
	gameui.DrawStar(gui, square, goal.HasStar)
	if goal.IsMet && !goal.HasStar {
		widget.DrawCheckMark(gui, square.Inset(2, 2))
	}
}

// describeGoals returns the paragraphs that name a stop, list its goals and describe its duel.
func describeGoals(campaign *CampaignDuel) []narrate.Phrase {
	paragraphs := []narrate.Phrase{{{Text: campaign.Title, Style: narrate.SpellName}}}
	for _, goal := range campaign.Goals {
		detail := goal.Detail
		if goal.HasStar {
			detail = "Earned"
		}
		paragraphs = append(paragraphs, narrate.Format("• {}. {}", goal.Text, narrate.Text(detail)))
	}
	return append(paragraphs, narrate.Text(campaign.Description))
}
