package online

// This file builds the hall's list of challenges.

import (
	"slices"

	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// buildChallenges lists the challenges to the player, his own, and then the open ones of others.
func (h *Hall) buildChallenges(gui *widget.GUI, body *scene.Rect) {
	c := h.club
	if toMe := c.challengesToMe(); len(toMe) > 0 {
		screens.DrawSectionHeading(gui, body, "Challenges to you")
		for _, challenge := range toMe {
			c.challengeRow(gui, challenge).build(gui, body)
		}
	}
	isOthers := func(challenge clubwire.Challenge) bool { return !c.isMe(challenge.Maker.Name) }
	if mine := slices.DeleteFunc(slices.Clone(c.Account.Challenges), isOthers); len(mine) > 0 {
		screens.DrawSectionHeading(gui, body, "Your challenges")
		for _, challenge := range mine {
			c.ownChallengeRow(gui, challenge).build(gui, body)
		}
	}

	screens.DrawSectionHeading(gui, body, "Open challenges")
	if c.hall == nil {
		return
	}
	var ready, later []row
	for _, challenge := range c.hall.Challenges {
		switch {
		case !isOthers(challenge) || c.isBlocked(challenge.Maker.Name):
		case c.obstacleTo(challenge) == "":
			ready = append(ready, c.challengeRow(gui, challenge))
		default:
			later = append(later, c.challengeRow(gui, challenge))
		}
	}
	for _, r := range slices.Concat(ready, later) {
		r.build(gui, body)
	}
	if len(ready)+len(later) == 0 {
		drawRemark(gui, body, "Nobody else has an open challenge. Make one: it stays here even after you have left.")
	}
}

// obstacleTo says why the player cannot accept a challenge now, or returns "" if he can.
func (c *Club) obstacleTo(challenge clubwire.Challenge) string {
	switch {
	case rulesets.CheckName(challenge.Terms.Rules) != nil:
		return "It needs a newer Spellcast."
	case challenge.Terms.Rated && c.Account.You.Guest:
		return "Only members play rated duels."
	case challenge.Terms.IsSlow():
		return ""
	case !challenge.Maker.Present:
		return "It cannot be accepted while its maker is away."
	case challenge.Maker.Playing:
		return "It cannot be accepted while its maker is playing."
	case c.News().HasLiveDuel:
		return "Finish your live duel first."
	default:
		return ""
	}
}

// challengeRow returns the row of a challenge that somebody else has made.
func (c *Club) challengeRow(gui *widget.GUI, challenge clubwire.Challenge) row {
	maker, obstacle := challenge.Maker, c.obstacleTo(challenge)
	accept := actionIf(obstacle == "", func() { c.send(clubwire.Accept{Challenge: challenge.ID}) })
	r := row{
		id:           challenge.ID,
		figures:      []string{maker.Figure},
		title:        nameAndRating(maker.Name, ratingUnder(maker, challenge.Terms.Rules)),
		detail:       termsText(challenge.Terms),
		status:       obstacle,
		statusColour: gui.Colours.Text,
		isMarked:     challenge.To != "",
		buttons:      []widget.Button{{Label: "Accept", Primary: challenge.To != "", Click: accept}},
	}
	if challenge.To != "" {
		r.buttons = append(r.buttons, widget.Button{Label: "Decline", Click: c.withdrawAction(challenge)})
	}
	return r
}

func (c *Club) ownChallengeRow(gui *widget.GUI, challenge clubwire.Challenge) row {
	title := nameAndRating("To anybody", nil)
	figure := challenge.Maker.Figure
	if challenge.To != "" {
		title = narrate.Format("To {}", nameAndRating(challenge.To, nil))
		figure = challenge.ToFigure
	}
	return row{
		id:           challenge.ID,
		figures:      []string{figure},
		title:        title,
		detail:       termsText(challenge.Terms),
		status:       textIf(!challenge.Terms.IsSlow(), "It can be accepted only while you are here."),
		statusColour: gui.Colours.Text,
		buttons:      []widget.Button{{Label: "Withdraw", Click: c.withdrawAction(challenge)}},
	}
}

func (c *Club) withdrawAction(challenge clubwire.Challenge) func() {
	return func() { c.send(clubwire.Withdraw{Challenge: challenge.ID}) }
}
