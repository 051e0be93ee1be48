package online

// This file holds the dialog for the player's own account, and the dialogs that it leads to.

import (
	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

func (c *Club) openAccount() {
	f := c.newForm("Your account", "Close")
	f.body = func(gui *widget.GUI, body *scene.Rect) {
		you := c.Account.You
		canSignUp := you.Guest && c.Description.TakesPasswords
		forMembers := func(action func()) func() { return actionIf(!you.Guest, action) }
		drawPerson(gui, body, you, joinFacts(textIf(you.Guest, "Guest"), adminText(you), c.URL))
		drawButtonGrid(gui, body,
			widget.Button{Label: "Become a member", Click: actionIf(canSignUp, c.SignUp)},
			widget.Button{Label: "Change figure", Click: c.OpenProfile},
			widget.Button{Label: "Leaderboard", Click: actionIf(gui.IsPortrait(), c.openLeaderboard)},
			widget.Button{Label: "Bots", Click: actionIf(gui.IsPortrait() && c.Description.HasLadder, c.openLadder)},
			widget.Button{Label: "Save my duels", Click: c.SaveDuels},
			widget.Button{Label: "Blocked people", Click: forMembers(c.openBlocked)},
			widget.Button{Label: "Change password", Click: forMembers(c.openPasswordChange)},
			widget.Button{Label: "Switch club", Click: c.SwitchClub},
			widget.Button{Label: "Sign out", Click: c.openSignOut},
			widget.Button{Label: "Delete account", Click: forMembers(c.openDeletion)},
		)
		if you.Admin {
			screens.DrawSectionHeading(gui, body, "As an admin")
			drawButtonGrid(gui, body,
				widget.Button{Label: "Make an invitation", Click: func() { c.invite(f) }},
				widget.Button{Label: "Void a duel", Click: func() { c.openVoiding(nil) }},
				widget.Button{Label: "Audit log", Click: c.openAuditLog},
			)
			screens.DrawNote(gui, body, "To ban, mute or rename a member, or reset a password, use Find.")
		}
	}
	c.Open(f)
}

func (c *Club) openBlocked() {
	f := c.newForm("Blocked people", "Close")
	f.body = func(gui *widget.GUI, body *scene.Rect) {
		for _, name := range c.Account.Blocked {
			r := cutControl(gui, body)
			unblock := func() { submit(f, clubwire.Block{Name: name}, func(clubwire.Done) {}) }
			button := widget.Button{ID: widget.ID{Name: "unblock " + name}, Label: "Unblock", Click: unblock}
			widget.DrawButton(gui, r.CutRight(100), button)
			drawFitted(gui, r.Inset(4, 0), name, scene.Bold.At(16), gui.Colours.Text)
		}
		if len(c.Account.Blocked) == 0 {
			drawText(gui, body, "You have blocked nobody.")
		}
	}
	c.Open(f)
}

func (c *Club) openPasswordChange() {
	old := newPasswordField("old password", "Old", "Your password now")
	replacement := newPasswordField("password", "New", newPasswordPlaceholder)
	again := newPasswordField("password again", "Again", "The new password")
	change := func(f *form) {
		if culprit, err := checkNewPassword(replacement, again); err != nil {
			f.blame(culprit, err)
			return
		}
		request := clubwire.ChangePassword{Old: old.value(), New: replacement.value()}
		f.submitAndClose(request, "Your password has been changed.")
	}
	c.Open(c.newQuestion("Change password", "This signs you out on your other devices.", "Change", change,
		old, replacement, again))
}

// openSignOut asks whether to sign out. The app sees the reply, and shows the entrance.
func (c *Club) openSignOut() {
	f := c.newForm("Sign out?", "Cancel")
	signOut := func(everywhere bool) { f.submitAndClose(clubwire.SignOut{Everywhere: everywhere}, "") }
	f.main = widget.Button{Label: "Sign out here", Click: func() { signOut(false) }}
	f.body = func(gui *widget.GUI, body *scene.Rect) {
		if c.Account.You.Guest {
			drawText(gui, body, "A guest cannot sign in again. You lose this name, and any duels that are under way.")
			return
		}
		drawText(gui, body, "Your duels and their clocks go on while you are signed out. If you have left yourself "+
			"signed in on another device, you can end that too.")
		everywhere := widget.Button{Label: "Sign out everywhere", Click: func() { signOut(true) }}
		widget.DrawButton(gui, cutControl(gui, body), everywhere)
	}
	c.Open(f)
}

func (c *Club) openDeletion() {
	const warning = "This cannot be undone. You resign the duels that are under way, and lose your name and your " +
		"ratings. Your finished duels stay on the club's pages, without your name. To keep copies of them, use " +
		"Save my duels first."
	password := newPasswordField("password", "Password", "")
	remove := func(f *form) {
		f.submitAndClose(clubwire.DeleteAccount{Password: password.value()}, "Your account has been deleted.")
	}
	c.Open(c.newQuestion("Delete your account?", warning, "Delete for ever", remove, password))
}
