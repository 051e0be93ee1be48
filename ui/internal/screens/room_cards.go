package screens

// This file draws the cards of a room's seats and spectators. A card opens a menu of what the player can do about it.

import (
	"image/color"
	"math"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// The measures of the cards. A row's height includes the gap under its cards.
const (
	cardGap            = 6
	seatRowHeight      = 60
	spectatorRowHeight = widget.TouchTarget + cardGap
	personMenuWidth    = 300
)

// A cardGrid hands out the places of cards, row by row, and cuts the rows off the top of an area.
type cardGrid struct {
	area      *scene.Rect
	columns   int
	rowHeight float64

	row   scene.Rect
	count int
}

func (g *cardGrid) next() scene.Rect {
	column := g.count % g.columns
	g.count++
	if column == 0 {
		g.row = g.area.CutTop(g.rowHeight)
		g.row.CutBottom(cardGap)
	}
	return g.row.Column(column, g.columns, cardGap)
}

// buildSeat builds the card of one seat. The card is faint if the seat is open, or its player is away.
func (r *Room) buildSeat(gui *widget.GUI, card scene.Rect, wizard duel.ID) {
	sitter := r.Table.Seats[wizard-1]
	figures := lineup.OfTable(r.Table)
	inside := card
	side := min(56, card.H-8)
	portrait := inside.CutLeft(side + min(20, card.H/3)).Centre().Square(side)
	text := cardText{name: sitter.Name, colour: gui.Colours.Quiet, caption: r.seatCaption(gui, wizard, sitter)}
	if sitter.Name == "" || sitter.Away {
		gui.OutlineBox(card, widget.ControlShape, 1, gui.Colours.Outline)
		figures.DrawFallenPortrait(gui, portrait, wizard)
	} else {
		text.colour = gameui.SideColour(gui, wizard)
		drawWizardCard(gui, card, wizard)
		figures.DrawPortrait(gui, portrait, wizard)
	}

	id := widget.ID{Name: "seat", N: int(wizard)}
	if sitter.Name == "" {
		text.name = "Open seat"
		addCardMenu(gui, card, &inside, id, r.botMenu(gui, wizard))
	} else {
		addCardMenu(gui, card, &inside, id, actionMenu(gui, sitter.Name, r.seatActions(wizard, sitter)))
		if narrate.HasScore(r.Table) {
			addScore(gui, &inside, &text, sitter)
		}
	}
	text.draw(gui, inside)
}

// botMenu returns the function that opens the menu of bots for an open seat. It is nil unless the player is the host.
func (r *Room) botMenu(gui *widget.GUI, wizard duel.ID) func() *widget.Menu {
	if !r.IsHost() {
		return nil
	}
	return func() *widget.Menu {
		return newOpponentMenu(gui, "Give the seat to", "", func(spec bot.Spec) { r.SeatBot(wizard, spec.Level) })
	}
}

// seatCaption returns the facts that stand under a seat's name.
func (r *Room) seatCaption(gui *widget.GUI, wizard duel.ID, sitter duel.Sitter) []string {
	var facts []string
	note := func(holds bool, fact string) {
		if holds {
			facts = append(facts, fact)
		}
	}
	note(sitter.Away, r.describeAbsence(gui, sitter))
	note(wizard == r.You, "You")
	note(sitter.Host, "Host")
	note(sitter.Bot != "", "Bot")
	note(sitter.Team != 0, teamName(sitter.Team))
	note(sitter.Rematch, "Wants a rematch")
	note(sitter.Name == "" && sitter.ClosedWindow != "", "Was "+sitter.ClosedWindow+"'s")
	note(sitter.Name == "" && r.IsHost(), "Add a bot")
	return append(facts, r.mutingFacts(sitter.Name, sitter.Muted)...)
}

// describeAbsence says for how much longer an absent player's seat is kept, if that time is running.
func (r *Room) describeAbsence(gui *widget.GUI, sitter duel.Sitter) string {
	switch {
	case sitter.Gone:
		return "Has left"
	case sitter.Seconds == 0:
		return "Away"
	}
	elapsed := gui.Now.Sub(r.Received).Truncate(time.Second)
	gui.WakeAt(r.Received.Add(elapsed + time.Second))
	return "Away, seat kept " + narrate.FormatTimeLeft(max(0, sitter.Seconds-elapsed.Seconds()))
}

func (r *Room) mutingFacts(name string, isMutedByHost bool) []string {
	switch {
	case isMutedByHost:
		return []string{"Muted by the host"}
	case r.IsMuted(name):
		return []string{"Muted for you"}
	default:
		return nil
	}
}

// addScore cuts a player's wins and draws off the right of his card. If his name would then be cut short, they go in
// the caption instead.
func addScore(gui *widget.GUI, inside *scene.Rect, text *cardText, sitter duel.Sitter) {
	const gap = 8
	wins, winsFont := narrate.Count(sitter.Wins, "win"), scene.Bold.At(14)
	draws, drawsFont := narrate.Count(sitter.Draws, "draw"), scene.Regular.At(12)
	width := math.Ceil(max(gui.Width(wins, winsFont), gui.Width(draws, drawsFont)))
	if gui.Width(text.name, scene.Bold.At(minTextSize)) > inside.W-width-gap {
		text.caption = append(text.caption, wins)
		if sitter.Draws > 0 {
			text.caption = append(text.caption, draws)
		}
		return
	}
	column := inside.CutRight(width).Centre().Around(width, 32)
	inside.CutRight(gap)
	if sitter.Draws > 0 {
		gui.Text(column.CutBottom(15), draws, drawsFont, gui.Colours.Text, widget.Right)
	}
	gui.Text(column, wins, winsFont, gui.Colours.Accent, widget.Right)
}

// buildAudience builds a heading and the cards of the people who have no seat, if there are any, and cuts them off the
// top of the body.
func (r *Room) buildAudience(gui *widget.GUI, body *scene.Rect, columns int) {
	if count := r.Table.Spectators; count > 0 {
		DrawSectionHeading(gui, body, describeWatching(count))
	}
	grid := cardGrid{area: body, columns: columns, rowHeight: spectatorRowHeight}
	for _, spectator := range r.Table.Audience {
		r.buildSpectator(gui, grid.next(), spectator, true)
	}
	unlisted := r.unlistedNames()
	if len(unlisted) > 0 {
		DrawSectionHeading(gui, body, "Others who have spoken")
	}
	grid.count = 0
	for _, name := range unlisted {
		r.buildSpectator(gui, grid.next(), duel.Spectator{Name: name}, false)
	}
}

func describeWatching(count int) string { return narrate.Count(count, "spectator") }

// buildSpectator builds the card of a person who has no seat. The host can mute him only while he is watching.
func (r *Room) buildSpectator(gui *widget.GUI, card scene.Rect, person duel.Spectator, isWatching bool) {
	text := cardText{name: person.Name, colour: gui.Colours.Text, caption: r.mutingFacts(person.Name, person.Muted)}
	var actions []widget.Button
	if !r.isPlayer() && safetext.SameName(person.Name, r.SpectatorName) {
		text.caption = append([]string{"You"}, text.caption...)
	} else {
		actions = append(actions, r.muteAction(person.Name))
		actions = append(actions, r.hostMuteActions(person.Name, person.Muted, isWatching)...)
	}
	drawCard(gui, card)
	inside := card
	inside.CutLeft(12)
	addCardMenu(gui, card, &inside, widget.ID{Name: "spectator " + person.Name}, actionMenu(gui, person.Name, actions))
	text.draw(gui, inside)
}

// actionMenu returns the function that opens a menu of actions on a person. It is nil if there are no actions.
func actionMenu(gui *widget.GUI, name string, actions []widget.Button) func() *widget.Menu {
	if len(actions) == 0 {
		return nil
	}
	return func() *widget.Menu { return widget.NewButtonMenu(gui, name, personMenuWidth, actions) }
}

// addCardMenu makes a card open a menu, unless that is nil. It cuts the room for a chevron off the card's inside.
func addCardMenu(gui *widget.GUI, card scene.Rect, inside *scene.Rect, id widget.ID, menu func() *widget.Menu) {
	chevron := inside.CutRight(28)
	if menu == nil {
		return
	}
	gui.AddZone(widget.Zone{ID: id, Rect: card, Menu: menu, TabOrder: contentTabOrder})
	if gui.IsHovered(id) {
		gui.OutlineBox(card, widget.ControlShape, 1, gui.Colours.Accent)
	}
	widget.DrawChevron(gui, chevron.Centre())
}

// A cardText is the name on a card, and the facts beneath it.
type cardText struct {
	name    string
	colour  color.NRGBA
	caption []string
}

// draw draws the text halfway down r, and larger in a tall card.
func (t cardText) draw(gui *widget.GUI, r scene.Rect) {
	nameSize, captionSize := 14.0, 12.0
	if r.H >= 52 {
		nameSize, captionSize = 17, 13
	}
	if len(t.caption) > 0 {
		r = r.Centre().Around(r.W, min(r.H-4, nameSize+captionSize+10))
		caption := strings.Join(t.caption, " · ")
		font := widget.ShrinkToFit(gui, caption, scene.Regular.At(captionSize), r.W, minTextSize)
		colour := scene.Mix(gui.Colours.Text, gui.Colours.Quiet, 0.4)
		gui.Text(r.CutBottom(math.Floor(r.H*0.46)), caption, font, colour, widget.Left)
	}
	font := widget.ShrinkToFit(gui, t.name, scene.Bold.At(nameSize), r.W, minTextSize)
	gui.Text(r, t.name, font, t.colour, widget.Left)
}
