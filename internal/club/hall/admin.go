package hall

// This file holds the requests of admins, and what follows from them for the people who are connected.

import (
	"spellcast/internal/club/accounts"
	"spellcast/internal/club/duels"
	"spellcast/internal/net/clubwire"
)

func (r request) handleAdmin(message clubwire.Message) (clubwire.Message, error) {
	h := r.hall
	var err error
	switch m := message.(type) {
	case clubwire.ResetPassword:
		return r.resetPassword(m.Name)
	case clubwire.Invite:
		code, err := h.Accounts.Invite(r.asker.ID)
		return clubwire.Secret{Text: code}, err
	case clubwire.ListAudit:
		entries, err := h.Store.Audit(m.Skip, pageSize+1)
		return clubwire.Audit{Entries: firstPage(entries), More: len(entries) > pageSize}, err
	case clubwire.Ban:
		err = r.ban(m)
	case clubwire.Mute:
		err = r.mute(m)
	case clubwire.Rename:
		err = r.rename(m)
	case clubwire.Void:
		err = r.void(m)
	}
	return clubwire.Done{}, err
}

func (r request) ban(m clubwire.Ban) error {
	h := r.hall
	subject, err := accounts.Find(h.Store.Queries, m.Name)
	if err != nil {
		return err
	}
	concerned := h.peopleConcernedWith(subject.ID)
	if subject, err = h.Accounts.Ban(r.asker.ID, m); err != nil || !m.Banned {
		return err
	}
	h.dismiss(subject.ID, accounts.ErrBanned.Reason, everySession)
	h.resignAll(subject.ID)
	h.NoteChange(concerned...)
	h.resendChat(everybody)
	return nil
}

func (r request) mute(m clubwire.Mute) error {
	subject, err := r.hall.Accounts.Mute(r.asker.ID, m)
	if err == nil {
		r.hall.NoteChange(subject.ID)
	}
	return err
}

func (r request) rename(m clubwire.Rename) error {
	h := r.hall
	subject, err := h.Accounts.Rename(r.asker.ID, m.Name, m.NewName)
	if err != nil {
		return err
	}
	running, err := h.Store.RunningDuelsOf(subject.ID)
	h.logFailure("cannot list the duels of a renamed member", err)
	for _, d := range running {
		h.Tables.ReloadClubDuel(d.ID)
	}
	h.NoteChange(h.peopleConcernedWith(subject.ID)...)
	h.resendChat(everybody)
	return nil
}

func (r request) resetPassword(name string) (clubwire.Message, error) {
	subject, password, err := r.hall.Accounts.ResetPassword(r.asker.ID, name)
	if err != nil {
		return nil, err
	}
	r.hall.dismiss(subject.ID, "an admin has reset your password", everySession)
	return clubwire.Secret{Text: password}, nil
}

func (r request) void(m clubwire.Void) error {
	h := r.hall
	reason, err := accounts.CleanReason(m.Reason)
	if err != nil {
		return err
	}
	return h.Tables.CloseClubDuel(m.Duel, duels.VoidedReason, func() error {
		return h.Duels.Void(r.asker.ID, m.Duel, reason)
	})
}
