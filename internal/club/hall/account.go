package hall

// This file holds the requests by which a person manages his own account.

import (
	"spellcast/internal/club/accounts"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/sys/safetext"
)

func (r request) changePassword(m clubwire.ChangePassword) error {
	if err := r.hall.Accounts.ChangePassword(r.peer.Machine, r.session, m.Old, m.New); err != nil {
		return err
	}
	isOther := func(digest string) bool { return digest != r.session.Digest }
	r.hall.dismiss(r.asker.ID, "your password has been changed", isOther)
	return nil
}

func (r request) setFigure(figure string) error {
	figure = safetext.ID(figure)
	if figure == r.asker.Figure {
		return nil
	}
	err := r.hall.Store.Write(func(q store.Queries) error { return q.SetFigure(r.asker.ID, figure) })
	r.hall.NoteChange(r.asker.ID)
	return err
}

func (r request) block(m clubwire.Block) error {
	h := r.hall
	other, err := accounts.Find(h.Store.Queries, m.Name)
	if err != nil {
		return err
	}
	if err := h.Accounts.Block(r.asker.ID, other.ID, m.Blocked); err != nil {
		return err
	}
	h.NoteChange(r.asker.ID, other.ID)
	h.resendChat(func(listener store.MemberID) bool { return listener == r.asker.ID })
	return nil
}

func (r request) deleteAccount(password string) error {
	h := r.hall
	if err := h.Accounts.CheckPassword(r.peer.Machine, r.asker, password); err != nil {
		return err
	}
	// The duels are resigned while the member still has his rating, by which his opponents' gains are reckoned.
	h.resignAll(r.asker.ID)
	concerned := h.peopleConcernedWith(r.asker.ID)
	if err := h.Accounts.Delete(r.asker.ID); err != nil {
		return err
	}
	r.Close()
	h.dismiss(r.asker.ID, "your account has been deleted", everySession)
	h.resignAll(r.asker.ID) // A challenge of his may have been accepted meanwhile.
	h.NoteChange(concerned...)
	h.resendChat(everybody)
	return nil
}

// resignAll resigns a person's running duels. A duel in which that fails ends at its deadline instead.
func (h *Hall) resignAll(id store.MemberID) {
	running, err := h.Store.RunningDuelsOf(id)
	h.logFailure("cannot list duels to resign", err)
	for _, d := range running {
		h.logFailure("cannot resign a duel", h.Tables.ForfeitClubDuel(d.ID, d.WizardOf(id)))
	}
}

// peopleConcernedWith returns a person, and everybody whose [clubwire.Account] names him.
func (h *Hall) peopleConcernedWith(id store.MemberID) []store.MemberID {
	people, err := h.Store.PeopleLinkedTo(id)
	h.logFailure("cannot list whom a change concerns", err)
	return append(people, id)
}
