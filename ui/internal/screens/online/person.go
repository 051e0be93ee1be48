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
		c.offerPage("Public page", "This page has the rating graph and the duels of "+person.Name+".",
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

func (c *Club) openLeaderboard() {
	c.offerPage("Leaderboard", "The club's leaderboard is a public page, with links to the club's other pages.",
		netaddr.LeaderboardURL(c.URL))
}

// offerPage opens a dialog with the address of a public page. A browser offers to open it, and a desktop to copy it.
func (c *Club) offerPage(title, explanation, url string) {
	if c.OpenPage == nil {
		c.openCopyable(title, explanation+" Open this address in a browser.", url)
		return
	}
	f := c.newTextForm(title, explanation, url)
	f.main = widget.Button{Label: "Open", Click: func() { c.OpenPage(url) }}
	c.Open(f)
}

// openCopyable opens a dialog that explains a text, shows it, and offers to copy it.
func (c *Club) openCopyable(title, explanation, text string) {
	f := c.newTextForm(title, explanation, text)
	f.main = widget.Button{ID: widget.ID{Name: "copy"}, Label: "Copy"}
	f.main.Click = func() { c.Copy(text, func() { f.main.Label = "Copied" }) }
	c.Open(f)
}

// newTextForm returns a dialog that explains a text and shows it.
func (c *Club) newTextForm(title, explanation, text string) *form {
	const padding, fontSize = 10, 16
	f := c.newForm(title, "Close")
	f.body = func(gui *widget.GUI, body *scene.Rect) {
		drawText(gui, body, explanation)
		build := func(r *scene.Rect) { drawParagraph(gui, r, text, fontSize, gui.Colours.Accent) }
		well := body.CutTop(measure(gui, body.W-2*padding, build) + 2*padding - gap)
		body.CutTop(gap)
		widget.DrawWell(gui, well, gui.Colours.Field)
		inside := well.Inset(padding, padding)
		build(&inside)
	}
	return f
}
