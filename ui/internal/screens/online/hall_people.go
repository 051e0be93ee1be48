package online

// This file builds the hall's list of who is present, and its chat.

import (
	"fmt"

	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

func (h *Hall) buildPeoplePanel(gui *widget.GUI, layout hallLayout) {
	widget.DrawPanel(gui, layout.people)
	area := layout.people.Inset(layout.size(16), layout.size(14))
	h.buildPeopleHeading(gui, area.CutTop(max(26, layout.size(30))))
	area.CutTop(gap)
	buildScrolling(gui, &h.people, area, func(body *scene.Rect) { h.buildPeople(gui, body, max(38, layout.size(46))) })
}

// buildPeopleHeading builds a heading that counts those who are present, and the button that finds any member.
func (h *Hall) buildPeopleHeading(gui *widget.GUI, r scene.Rect) {
	widget.DrawButton(gui, r.CutRight(64), widget.Button{Label: "Find", Click: h.openSearch})
	r.CutRight(gap)
	heading := "Here now"
	if hall := h.club.hall; hall != nil {
		heading = fmt.Sprintf("Here now: %d", hall.Present)
	}
	widget.DrawHeading(gui, r, heading, 16)
}

// buildPeople cuts a row for each person who is present off the top of a body. A click on a row opens his dialog.
func (h *Hall) buildPeople(gui *widget.GUI, body *scene.Rect, rowHeight float64) {
	c := h.club
	if c.hall == nil {
		return
	}
	for _, person := range c.hall.People {
		r := body.CutTop(rowHeight)
		body.CutTop(4)
		if !screens.IsInSight(gui, r) {
			continue
		}
		id := widget.ID{Name: "person " + person.Name}
		gui.AddZone(widget.Zone{ID: id, Rect: r, TabOrder: peopleTabOrder, Click: func() { h.openPerson(person) }})
		screens.DrawMarkedCard(gui, r, id, false, gui.Colours.Accent)
		colour := gui.Colours.Quiet
		if person.Playing {
			colour = gui.Colours.Good
		}
		caption := joinFacts(rankText(person), textIf(person.Playing, "Playing"), adminText(person),
			textIf(c.isMe(person.Name), "You"), textIf(c.isBlocked(person.Name), "Blocked"))
		drawNameplate(gui, r.Inset(6, 4), person.Figure, person.Name, caption, colour)
	}
	if unlisted := c.hall.Present - len(c.hall.People); unlisted > 0 {
		drawRemark(gui, body, fmt.Sprintf("And %d more. Find looks anybody up by name.", unlisted))
	}
}

func (h *Hall) buildChatPanel(gui *widget.GUI, layout hallLayout) {
	widget.DrawPanel(gui, layout.chat)
	area := layout.chat.Inset(layout.size(16), layout.size(14))
	widget.DrawHeading(gui, area.CutTop(layout.size(26)), "Chat", 16)
	area.CutTop(4)
	h.buildChat(gui, area)
}

// buildChat builds the chat. Somebody who may not speak is told why in place of the field.
func (h *Hall) buildChat(gui *widget.GUI, r scene.Rect) {
	c := h.club
	var lines []narrate.Phrase
	for _, line := range c.chat {
		if !c.isBlocked(line.Name) {
			speaker := narrate.Span{Text: line.Name, Style: narrate.BeingName}
			lines = append(lines, narrate.Phrase{speaker, {Text: ": "}, {Text: line.Text, Style: narrate.Message}})
		}
	}
	if obstacle := c.obstacleToSpeaking(); obstacle != "" {
		gameui.DrawFittedParagraph(gui, r.CutBottom(30), narrate.Text(obstacle), 13, gui.Colours.Quiet)
		h.chat.BuildLines(gui, r, lines)
		return
	}
	h.chat.Build(gui, r, lines, h.say)
}

// obstacleToSpeaking says why the player may not chat, or returns "" if he may.
func (c *Club) obstacleToSpeaking() string {
	switch {
	case c.Account.You.Guest:
		return "Only members can speak here."
	case c.Account.Muted:
		return "An admin has muted you."
	default:
		return ""
	}
}

// say sends a line of chat. A line that the club refuses goes back into the field.
func (h *Hall) say(text string) {
	ask(h.club, clubwire.Say{Text: text}, func(_ clubwire.Done, err error) {
		if err != nil {
			h.chat.Restore(text)
			h.club.Toast(screens.ErrorText(err))
		}
	})
}
