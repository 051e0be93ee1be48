package online

// This file builds the hall's lists of duels: the player's own, and those that he can watch.

import (
	"fmt"
	"image/color"

	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// buildMyDuels lists the player's running duels, in the club's order, and then his finished ones.
func (h *Hall) buildMyDuels(gui *widget.GUI, body *scene.Rect) {
	c := h.club
	screens.DrawSectionHeading(gui, body, "Under way")
	for _, d := range c.Account.Duels {
		c.runningRow(gui, d).build(gui, body)
	}
	if len(c.Account.Duels) == 0 {
		drawRemark(gui, body, "You have no duel under way.")
	}
	screens.DrawSectionHeading(gui, body, "Finished")
	for _, d := range c.finished.items {
		c.finishedRow(gui, d).build(gui, body)
	}
	c.finished.buildEnd(gui, body, "You have finished no duel here yet.")
}

// opponentRow returns the row of one of the player's duels, without a status or buttons.
func (c *Club) opponentRow(d clubwire.Duel, when string) row {
	_, opponent := c.sides(d)
	return row{
		id:      d.ID,
		figures: []string{opponent.Figure},
		title:   nameAndRating(opponent.Name, opponent.Rating),
		detail:  joinFacts(termsText(d.Terms), when),
	}
}

func (c *Club) runningRow(gui *widget.GUI, d clubwire.Duel) row {
	// The club does not tell the hall of each turn of a live duel.
	turn := textIf(d.Terms.IsSlow(), fmt.Sprintf("Turn\u00a0%d", d.Turn))
	r := c.opponentRow(d, joinFacts(duelNumber(d.ID), turn))
	r.isMarked = d.YourMove || !d.Terms.IsSlow()
	r.statusColour = gui.Colours.Accent
	button := widget.Button{Label: "Play", Primary: true, Click: func() { c.Play(d) }}
	elapsed := gui.Now.Unix() - c.accountTime.Unix()
	timeLeft := narrate.FormatTimeLeft(float64(max(0, int64(d.SecondsLeft)-elapsed))) + " left"
	switch {
	case !d.Terms.IsSlow():
		r.status = "Live, and the clock is running"
	case d.YourMove:
		r.status = joinFacts("Your move", timeLeft)
	default:
		r.status = joinFacts("Their move", timeLeft)
		r.statusColour = gui.Colours.Text
		button.Label = "Open"
		button.Primary = false
	}
	r.buttons = []widget.Button{button}
	return r
}

func (c *Club) finishedRow(gui *widget.GUI, d clubwire.Duel) row {
	const dateLayout = "2\u00a0Jan\u00a02006"
	r := c.opponentRow(d, joinFacts(d.EndedAt.Local().Format(dateLayout), duelNumber(d.ID)))
	me, _ := c.sides(d)
	var result string
	result, r.statusColour = c.resultOf(gui, d)
	isUncounted := d.Terms.Rated && d.State == clubwire.Played && me.Change == nil
	rating := textIf(me.Change != nil, "Rating "+RatingChangeText(me))
	r.status = joinFacts(result, rating, textIf(isUncounted, "No rating change"))
	if d.State == clubwire.Played {
		r.buttons = []widget.Button{{Label: "Replay", Click: func() { c.Replay(d.ID) }}}
	}
	if c.Account.You.Admin && d.State != clubwire.Voided {
		r.buttons = append(r.buttons, c.voidButton(d))
	}
	return r
}

// resultOf words how one of the player's duels has ended, and returns the colour for that.
func (c *Club) resultOf(gui *widget.GUI, d clubwire.Duel) (string, color.NRGBA) {
	switch {
	case d.State == clubwire.Voided:
		return "Voided by an admin", gui.Colours.Text
	case d.State != clubwire.Played:
		return "Abandoned", gui.Colours.Text
	case d.Winner != 1 && d.Winner != 2:
		return "Drawn", gui.Colours.Text
	case c.isMe(d.Players[d.Winner-1].Name):
		return "Won", gui.Colours.Good
	default:
		return "Lost", gui.Colours.Danger
	}
}

// buildDuelsToWatch lists the running duels of other people.
func (h *Hall) buildDuelsToWatch(gui *widget.GUI, body *scene.Rect) {
	c := h.club
	screens.DrawSectionHeading(gui, body, "Duels to watch")
	if c.hall == nil {
		return
	}
	isEmpty := true
	for _, d := range c.hall.Duels {
		if !c.isMe(d.Players[0].Name) && !c.isMe(d.Players[1].Name) {
			isEmpty = false
			c.watchRow(gui, d).build(gui, body)
		}
	}
	if isEmpty {
		drawRemark(gui, body, "Nobody else is in a duel.")
	}
}

func (c *Club) watchRow(gui *widget.GUI, d clubwire.Duel) row {
	first, second := d.Players[0], d.Players[1]
	r := row{
		id:      d.ID,
		figures: []string{first.Figure, second.Figure},
		title: narrate.Format("{} against {}",
			nameAndRating(first.Name, first.Rating), nameAndRating(second.Name, second.Rating)),
		detail:       joinFacts(termsText(d.Terms), duelNumber(d.ID)),
		status:       textIf(!d.Terms.IsSlow(), "Live"),
		statusColour: gui.Colours.Good,
		buttons:      []widget.Button{{Label: "Watch", Click: func() { c.Watch(d) }}},
	}
	if c.Account.You.Admin {
		r.buttons = append(r.buttons, c.voidButton(d))
	}
	return r
}
