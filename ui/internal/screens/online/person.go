package online

// This file holds the dialog about one person, and the dialog that finds him by name.

import (
	"fmt"

	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// A personForm shows a person, and what the player can do about him.
type personForm struct {
	*form
	profile clubwire.Profile
}

func (h *Hall) openSearch() {
	name := newNameField("Name", "The whole name", clubwire.NotFound)
	find := func(f *form) {
		submit(f, clubwire.LookUp{Name: name.value()}, func(profile clubwire.Profile) {
			f.close()
			h.club.Open(h.newPersonForm(profile).form)
		})
	}
	h.club.Open(h.club.newQuestion("Find a member", "The member need not be here now.", "Look up", find, name))
}

// openPerson shows what the hall knows of a person at once, and asks the club for the rest.
func (h *Hall) openPerson(person clubwire.Person) {
	p := h.newPersonForm(clubwire.Profile{Person: person})
	h.club.Open(p.form)
	p.refresh(person.Name)
}

func (h *Hall) newPersonForm(profile clubwire.Profile) *personForm {
	c := h.club
	p := &personForm{form: c.newForm("Member", "Close"), profile: profile}
	if profile.Person.Guest {
		p.title = "Guest"
	}
	challenge := func() {
		p.close()
		h.openChallenge(p.profile.Person)
	}
	p.body = p.buildBody
	if !c.isMe(profile.Person.Name) && !c.Account.You.Guest {
		p.main = widget.Button{Label: "Challenge", Click: challenge}
		p.body = func(gui *widget.GUI, body *scene.Rect) {
			p.main.Click = actionIf(!p.profile.Banned && !c.isBlocked(p.profile.Person.Name), challenge)
			p.buildBody(gui, body)
		}
	}
	return p
}

// refresh asks for the profile of the person, who now has that name.
func (p *personForm) refresh(name string) {
	ask(p.club, clubwire.LookUp{Name: name}, func(profile clubwire.Profile, err error) {
		p.problem = err
		if err == nil {
			p.profile = profile
		}
	})
}

func (p *personForm) buildBody(gui *widget.GUI, body *scene.Rect) {
	c, person := p.club, p.profile.Person
	isBlocked := c.isBlocked(person.Name)
	presence := "Away"
	if person.Playing {
		presence = "In a live duel"
	} else if person.Present {
		presence = "Here now"
	}
	drawPerson(gui, body, person, joinFacts(presence, adminText(person), textIf(p.profile.Banned, "Banned"),
		textIf(p.profile.Muted, "Muted"), textIf(isBlocked, "Blocked by you")))

	block := widget.Button{ID: widget.ID{Name: "block"}, Label: "Block"}
	if isBlocked {
		block.Label = "Unblock"
	}
	block.Click = actionIf(!c.isMe(person.Name) && !c.Account.You.Guest, func() {
		submit(p.form, clubwire.Block{Name: person.Name, Blocked: !isBlocked}, func(clubwire.Done) {})
	})
	page := widget.Button{Label: "Public page", Click: actionIf(!person.Guest && !p.profile.Banned, func() {
		c.offerPage("Public page", "This page has "+person.Name+"'s rating graph and duels.",
			netaddr.MemberURL(c.URL, person.Name))
	})}
	drawButtonGrid(gui, body, page, block)
	if block.IsEnabled() {
		screens.DrawNote(gui, body, "You do not hear those whom you block, and no duel begins between you.")
	}
	if c.Account.You.Admin && !person.Admin { // Only the club's command line can act on an admin.
		screens.DrawSectionHeading(gui, body, "As an admin")
		drawButtonGrid(gui, body, p.adminButtons()...)
	}
}

// drawPerson draws a person's portrait, name and caption, and under those a line for each of his ratings.
func drawPerson(gui *widget.GUI, body *scene.Rect, person clubwire.Person, caption string) {
	drawNameplate(gui, body.CutTop(60), person.Figure, person.Name, caption, gui.Colours.Quiet)
	body.CutTop(2 * gap)
	for _, rating := range person.Ratings {
		drawParagraph(gui, body, fmt.Sprintf("%s: rated %d%s after %s", narrate.DescribeRules(rating.Rules),
			rating.Value, textIf(rating.Provisional, " (provisional)"), narrate.Count(rating.Duels, "duel")),
			14, gui.Colours.Text)
	}
}
