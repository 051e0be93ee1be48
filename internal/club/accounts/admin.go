package accounts

// This file holds what an admin can do to accounts. Each method takes the admin who acts, or [store.CommandLine], and
// writes to the audit log in the same transaction as its change.

import (
	"crypto/rand"
	"strings"
	"unicode/utf8"

	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/sys/safetext"
)

// CleanReason returns an admin's reason as it is logged, or a failure if it is too long.
func CleanReason(reason string) (string, error) {
	reason = safetext.Line(reason)
	if utf8.RuneCountInString(reason) > clubwire.MaxReasonLength {
		return "", clubwire.Failf(clubwire.Invalid, "a reason may have at most %d characters", clubwire.MaxReasonLength)
	}
	return reason, nil
}

// moderate finds the person with a name, and changes him and logs the act in one transaction. It returns the person as
// he was before. Only the command line may act on an admin, so that no admin can take over or lock out another.
func (a *Accounts) moderate(
	act store.AdminAct, name string, change func(store.Queries, store.Member, *store.AdminAct) error,
) (subject store.Member, err error) {
	if act.Detail, err = CleanReason(act.Detail); err != nil {
		return store.Member{}, err
	}
	err = a.store.Write(func(q store.Queries) error {
		if subject, err = Find(q, name); err != nil {
			return err
		}
		if subject.IsAdmin && act.Admin != store.CommandLine {
			return clubwire.Failf(clubwire.Forbidden,
				"%s is an admin, which only the club's command line can change", subject.Name)
		}
		act.Subject = subject.ID
		if err := change(q, subject, &act); err != nil {
			return err
		}
		return q.AddToAudit(act, a.now())
	})
	return subject, err
}

// actionName returns the name of an action that turns something on, or that of its opposite.
func actionName(isOn bool, on, off string) string {
	if isOn {
		return on
	}
	return off
}

// Ban bans a person or lifts his ban. A ban also removes his challenges, his bot, and what he has said in the hall.
func (a *Accounts) Ban(admin store.MemberID, request clubwire.Ban) (store.Member, error) {
	act := store.AdminAct{Admin: admin, Action: actionName(request.Banned, "ban", "unban"), Detail: request.Reason}
	return a.moderate(act, request.Name, func(q store.Queries, subject store.Member, _ *store.AdminAct) error {
		if err := q.SetBanned(subject.ID, request.Banned); err != nil || !request.Banned {
			return err
		}
		if err := q.DeleteChallengesOf(subject.ID); err != nil {
			return err
		}
		if err := q.RetireBotsOf(subject.ID); err != nil {
			return err
		}
		return q.DeleteHallChatOf(subject.ID)
	})
}

// Mute mutes a person, or lets him speak again.
func (a *Accounts) Mute(admin store.MemberID, request clubwire.Mute) (store.Member, error) {
	act := store.AdminAct{Admin: admin, Action: actionName(request.Muted, "mute", "unmute"), Detail: request.Reason}
	return a.moderate(act, request.Name, func(q store.Queries, subject store.Member, _ *store.AdminAct) error {
		return q.SetMuted(subject.ID, request.Muted)
	})
}

// Rename changes a member's name.
func (a *Accounts) Rename(admin store.MemberID, name, newName string) (store.Member, error) {
	newName, err := cleanName(newName)
	if err != nil {
		return store.Member{}, err
	}
	act := store.AdminAct{Admin: admin, Action: "rename"}
	return a.moderate(act, name, func(q store.Queries, subject store.Member, act *store.AdminAct) error {
		if err := checkIsRegistered(subject); err != nil {
			return err
		}
		if err := checkNameIsFree(q, newName, subject.ID); err != nil {
			return err
		}
		act.Detail = "was " + subject.Name
		return q.SetName(subject.ID, newName, lookalikeKey(newName))
	})
}

// ResetPassword gives a member a random password, which it returns, and revokes his sessions.
func (a *Accounts) ResetPassword(admin store.MemberID, name string) (subject store.Member, password string, err error) {
	password = strings.ToLower(randomCode())
	hash, err := a.hasher.hash(password)
	if err != nil {
		return store.Member{}, "", err
	}
	act := store.AdminAct{Admin: admin, Action: "reset-password"}
	subject, err = a.moderate(act, name, func(q store.Queries, subject store.Member, _ *store.AdminAct) error {
		if err := checkIsRegistered(subject); err != nil {
			return err
		}
		if err := q.SetPasswordHash(subject.ID, hash); err != nil {
			return err
		}
		return q.DeleteSessions(subject.ID, "")
	})
	if err != nil {
		return store.Member{}, "", err
	}
	return subject, password, nil
}

// SetAdmin makes a member an admin, or an ordinary member again. Only the command line does that.
func (a *Accounts) SetAdmin(name string, isAdmin bool) (store.Member, error) {
	act := store.AdminAct{Admin: store.CommandLine, Action: actionName(isAdmin, "grant-admin", "revoke-admin")}
	return a.moderate(act, name, func(q store.Queries, subject store.Member, _ *store.AdminAct) error {
		if err := checkIsRegistered(subject); err != nil {
			return err
		}
		return q.SetAdmin(subject.ID, isAdmin)
	})
}

// Invite returns a new invitation code, which admits one member.
func (a *Accounts) Invite(admin store.MemberID) (string, error) {
	code := randomCode()
	err := a.store.Write(func(q store.Queries) error {
		if err := q.AddInvitation(invitationDigest(code), a.now()); err != nil {
			return err
		}
		return q.AddToAudit(store.AdminAct{Admin: admin, Action: "invite"}, a.now())
	})
	if err != nil {
		return "", err
	}
	return code, nil
}

// randomCode returns about 78 random bits in a form that can be read out, such as "K7QD-MZ2A-WXTB-4HPE". It has none of
// the letters that look like a 0 or a 1.
func randomCode() string {
	const length = 16
	withoutLookalikes := strings.NewReplacer("I", "", "L", "", "O", "")
	text := ""
	for len(text) < length {
		text += withoutLookalikes.Replace(rand.Text())
	}
	return strings.Join([]string{text[0:4], text[4:8], text[8:12], text[12:16]}, "-")
}

func checkIsRegistered(subject store.Member) error {
	if subject.Kind != store.Registered {
		return clubwire.Failf(clubwire.Invalid, "%s is a guest, and has no account", subject.Name)
	}
	return nil
}
