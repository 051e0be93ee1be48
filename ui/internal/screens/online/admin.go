package online

// This file holds the dialogs that only an admin sees.

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// shownOnce follows the explanation of a secret, of which the club keeps only a digest.
const shownOnce = " It is shown only this once."

func newReasonField() *field {
	return newField("reason", "Reason", "For the audit log", clubwire.MaxReasonLength)
}

// adminButtons returns the buttons for what an admin can do to the person.
func (p *personForm) adminButtons() []widget.Button {
	isMember := !p.profile.Person.Guest
	mute, ban := "Mute", "Ban"
	if p.profile.Muted {
		mute = "Unmute"
	}
	if p.profile.Banned {
		ban = "Unban"
	}
	return []widget.Button{
		{Label: mute, Click: func() { p.openMuting(mute) }},
		{Label: ban, Click: actionIf(isMember, func() { p.openBanning(ban) })},
		{Label: "Rename", Click: actionIf(isMember, p.openRenaming)},
		{Label: "Reset password", Click: actionIf(isMember, p.openPasswordReset)},
	}
}

// moderate sends the request of a form that lies over the person's. It then shows him under the name that he has now.
func (p *personForm) moderate(f *form, request clubwire.Message, name string) {
	submit(f, request, func(clubwire.Done) {
		f.close()
		p.refresh(name)
		p.club.RefreshFinished()
	})
}

func (p *personForm) openMuting(verb string) {
	name, mute, reason := p.profile.Person.Name, !p.profile.Muted, newReasonField()
	text := name + " can then chat again."
	if mute {
		text = name + " can then still play, but cannot chat in the hall or at tables."
	}
	send := func(f *form) { p.moderate(f, clubwire.Mute{Name: name, Muted: mute, Reason: reason.value()}, name) }
	p.club.Open(p.club.newQuestion(verb+"?", text, verb, send, reason))
}

func (p *personForm) openBanning(verb string) {
	name, ban, reason := p.profile.Person.Name, !p.profile.Banned, newReasonField()
	text := name + " can then sign in again."
	if ban {
		text = name + " is signed out, resigns every duel that is under way, and cannot sign in again."
	}
	send := func(f *form) { p.moderate(f, clubwire.Ban{Name: name, Banned: ban, Reason: reason.value()}, name) }
	p.club.Open(p.club.newQuestion(verb+"?", text, verb, send, reason))
}

func (p *personForm) openRenaming() {
	name, newName := p.profile.Person.Name, newNameField("New name", "", clubwire.BadName)
	send := func(f *form) { p.moderate(f, clubwire.Rename{Name: name, NewName: newName.value()}, newName.value()) }
	text := name + " gets another name, in past duels too."
	p.club.Open(p.club.newQuestion("Rename?", text, "Rename", send, newName))
}

func (p *personForm) openPasswordReset() {
	c, name := p.club, p.profile.Person.Name
	reset := func(f *form) {
		submit(f, clubwire.ResetPassword{Name: name}, func(secret clubwire.Secret) {
			f.close()
			c.openCopyable("New password", "Give this password to "+name+" in private."+shownOnce, secret.Text)
		})
	}
	text := name + " is signed out everywhere, and gets a random password, which you must pass on."
	c.Open(c.newQuestion("Reset the password?", text, "Reset", reset))
}

// invite asks for an invitation code, and shows it. A failure is shown in the form.
func (c *Club) invite(f *form) {
	submit(f, clubwire.Invite{}, func(secret clubwire.Secret) {
		c.openCopyable("Invitation", "This code admits one new member."+shownOnce, secret.Text)
	})
}

func (c *Club) voidButton(d clubwire.Duel) widget.Button {
	return widget.Button{Label: "Void", Click: func() { c.openVoiding(&d) }}
}

// openVoiding asks whether to void a duel. If that is nil, it asks for a duel's number too.
func (c *Club) openVoiding(d *clubwire.Duel) {
	const maxDigits = 12
	number, reason := newField("duel number", "Duel", "Its number", maxDigits), newReasonField()
	number.code = clubwire.NotFound
	subject, fields := "The duel", []*field{number, reason}
	if d != nil {
		number.SetText(strconv.Itoa(d.ID))
		subject = fmt.Sprintf("Duel %d, between %s and %s,", d.ID, d.Players[0].Name, d.Players[1].Name)
		fields = []*field{reason}
	}
	void := func(f *form) {
		id, err := strconv.Atoi(number.value())
		if err != nil {
			f.blame(number, errors.New("type the duel's number, in figures"))
			return
		}
		submit(f, clubwire.Void{Duel: id, Reason: reason.value()}, func(clubwire.Done) {
			f.close()
			if d == nil { // A listed duel is seen to change.
				c.Toast(fmt.Sprintf("Duel %d is void.", id))
			}
		})
	}
	text := subject + " is struck out, and any rating points that it gave are taken back. This cannot be undone."
	c.Open(c.newQuestion("Void a duel?", text, "Void", void, fields...))
}

func (c *Club) openAuditLog() {
	log := &pagedList[clubwire.AuditEntry]{isSame: func(a, b clubwire.AuditEntry) bool { return a == b }}
	log.fetch = func(skip int, done func([]clubwire.AuditEntry, bool, error)) {
		ask(c, clubwire.ListAudit{Skip: skip}, func(page clubwire.Audit, err error) {
			done(page.Entries, page.More, err)
		})
	}
	log.load(0)
	f := c.newForm("Audit log", "Close")
	f.body = func(gui *widget.GUI, body *scene.Rect) {
		for _, entry := range log.items {
			when := entry.Time.Local().Format("2 Jan 2006, 15:04")
			heading := joinFacts(when, cmp.Or(entry.Admin, "On the command line"))
			drawFitted(gui, body.CutTop(18), heading, scene.Regular.At(12), gui.Colours.Quiet)
			drawParagraph(gui, body, auditText(entry), 14, gui.Colours.Text)
		}
		log.buildEnd(gui, body, "No admin has done anything yet.")
	}
	c.Open(f)
}

// auditVerbs words each action of the audit log that this version knows.
var auditVerbs = map[string]string{
	"ban":            "Banned",
	"unban":          "Unbanned",
	"mute":           "Muted",
	"unmute":         "Unmuted",
	"rename":         "Renamed",
	"reset-password": "Reset the password of",
	"void":           "Voided",
	"invite":         "Made an invitation code",
	"grant-admin":    "Made an admin of",
	"revoke-admin":   "Took the admin's rights from",
}

func auditText(entry clubwire.AuditEntry) string {
	return cmp.Or(auditVerbs[entry.Action], entry.Action) +
		textIf(entry.Subject != "", " "+entry.Subject) +
		textIf(entry.Duel != 0, " duel "+strconv.Itoa(entry.Duel)) +
		textIf(entry.Detail != "", ": "+entry.Detail)
}
