// Package accounts holds a club's rules for names, passwords and sessions, and what an admin may do to an account.
//
// An error that is meant for the person who asked is a [clubwire.Failure]. Any other is a failure of the store.
package accounts

import (
	"errors"
	"net/netip"
	"strings"
	"time"

	"spellcast/internal/club/ratelimit"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/sys/safetext"
)

const (
	// Another machine may try passwords, sign up and enter as a guest this often. The burst lets a roomful of people
	// behind one address arrive together.
	machineInterval = 3 * time.Second
	machineBurst    = 40
	// One machine may guess one member's password this often. The right password restores the burst.
	guessInterval = 30 * time.Second
	guessBurst    = 10
	// All machines together may try to sign in as one member this often. No single machine can use that up, and so lock
	// the member out.
	signInInterval = 3 * time.Second
	signInBurst    = 100
	// maxBlocked is the most people whom one member may block.
	maxBlocked = 500
)

var (
	errWrongPassword  = clubwire.Failure{Code: clubwire.BadPassword, Reason: "that is not the password"}
	errTooManyGuesses = clubwire.Failure{
		Code:   clubwire.TooFast,
		Reason: "too many wrong passwords were given for that name, so wait a minute",
	}
)

// Accounts manages a club's members and guests. Its methods are safe for concurrent use.
// Where a method takes a machine, that is the one which asks, or the zero Prefix for this machine.
type Accounts struct {
	store           *store.Store
	needsInvitation bool
	now             func() time.Time
	hasher          hasher
	machineLimiter  *ratelimit.Limiter[netip.Prefix]
	guessLimiter    *ratelimit.Limiter[guesser]
	signInLimiter   *ratelimit.Limiter[store.MemberID]
}

// A guesser is a machine that tries a member's password.
type guesser struct {
	machine netip.Prefix
	member  store.MemberID
}

// New returns the accounts in a store.
func New(s *store.Store, needsInvitation bool, now func() time.Time) *Accounts {
	return &Accounts{
		store:           s,
		needsInvitation: needsInvitation,
		now:             now,
		hasher:          newHasher(),
		machineLimiter:  ratelimit.New[netip.Prefix](machineInterval, machineBurst),
		guessLimiter:    ratelimit.New[guesser](guessInterval, guessBurst),
		signInLimiter:   ratelimit.New[store.MemberID](signInInterval, signInBurst),
	}
}

// NeedsInvitation reports whether it takes an invitation code to sign up.
func (a *Accounts) NeedsInvitation() bool { return a.needsInvitation }

// countAttempt returns a failure if a machine has made too many attempts lately. This machine has no such limit,
// because a tunnel makes many people appear to come from it.
func (a *Accounts) countAttempt(machine netip.Prefix) error {
	if machine.IsValid() && !a.machineLimiter.Allow(machine) {
		return clubwire.Failf(clubwire.TooFast, "there have been too many attempts from your address, so wait a minute")
	}
	return nil
}

// SignUp makes a member's account, and returns the token of his first session.
func (a *Accounts) SignUp(machine netip.Prefix, request clubwire.SignUp) (token string, err error) {
	name, err := cleanName(request.Name)
	if err != nil {
		return "", err
	}
	if err := checkNewPassword(request.Password); err != nil {
		return "", err
	}
	if err := a.countAttempt(machine); err != nil {
		return "", err
	}
	hash, err := a.hasher.hash(request.Password)
	if err != nil {
		return "", err
	}
	figure := initialFigure(request.Figure, name, defaultFigures())
	err = a.store.Write(func(q store.Queries) error {
		if err := a.useInvitation(q, request.Invitation); err != nil {
			return err
		}
		if err := checkNameIsFree(q, name, 0); err != nil {
			return err
		}
		id, err := q.AddMember(store.Registered, hash, figure, a.now())
		if err != nil {
			return err
		}
		if err := q.SetName(id, name, lookalikeKey(name)); err != nil {
			return err
		}
		token, err = a.addSession(q, id)
		return err
	})
	return token, err
}

// useInvitation uses up an invitation code, if the club demands one.
func (a *Accounts) useInvitation(q store.Queries, code string) error {
	if !a.needsInvitation {
		return nil
	}
	if strings.TrimSpace(code) == "" {
		return clubwire.Failf(clubwire.BadInvitation, "this club admits new members by an admin's invitation code")
	}
	err := q.UseInvitation(invitationDigest(code))
	if errors.Is(err, store.ErrNotFound) {
		return clubwire.Failf(clubwire.BadInvitation, "that invitation code is mistyped, or has been used")
	}
	return err
}

// invitationDigest returns the digest of an invitation code, however its letter case, spaces and hyphens were typed.
func invitationDigest(code string) string {
	return Digest(strings.ToUpper(strings.NewReplacer("-", "", " ", "").Replace(safetext.Line(code))))
}

// AddGuest makes a guest's account, and returns the token of its only session.
func (a *Accounts) AddGuest(machine netip.Prefix, figure string) (token string, err error) {
	if err := a.countAttempt(machine); err != nil {
		return "", err
	}
	figures := defaultFigures()
	err = a.store.Write(func(q store.Queries) error {
		id, err := q.AddMember(store.Guest, "", "", a.now())
		if err != nil {
			return err
		}
		if err := q.SetName(id, guestName(id), ""); err != nil {
			return err
		}
		if err := q.SetFigure(id, initialFigure(figure, guestName(id), figures)); err != nil {
			return err
		}
		token, err = a.addSession(q, id)
		return err
	})
	return token, err
}

// SignIn begins a session for the member with a name and a password, and returns its token. It admits that a name is
// unknown, since the members' names are public.
func (a *Accounts) SignIn(machine netip.Prefix, name, password string) (token string, err error) {
	member, err := Find(a.store.Queries, name)
	if err != nil {
		return "", err
	}
	if err := a.countGuess(machine, member.ID); err != nil {
		return "", err
	}
	if !a.signInLimiter.Allow(member.ID) {
		return "", errTooManyGuesses
	}
	if err := a.verify(machine, member, password); err != nil {
		return "", err
	}
	if member.IsBanned {
		return "", ErrBanned
	}
	err = a.store.Write(func(q store.Queries) error {
		if err := checkPasswordIsUnchanged(q, member); err != nil {
			return err
		}
		token, err = a.addSession(q, member.ID)
		return err
	})
	return token, err
}

// CheckPassword returns a failure unless a password is that of a member who is signed in.
func (a *Accounts) CheckPassword(machine netip.Prefix, member store.Member, password string) error {
	if err := a.countGuess(machine, member.ID); err != nil {
		return err
	}
	return a.verify(machine, member, password)
}

// countGuess returns a failure if a machine has tried too many passwords lately, for anybody or for one member.
func (a *Accounts) countGuess(machine netip.Prefix, member store.MemberID) error {
	if err := a.countAttempt(machine); err != nil {
		return err
	}
	if !a.guessLimiter.Allow(guesser{machine: machine, member: member}) {
		return errTooManyGuesses
	}
	return nil
}

// verify returns a failure unless a password is the member's. The caller must have counted the guess.
func (a *Accounts) verify(machine netip.Prefix, member store.Member, password string) error {
	matches, err := a.hasher.matches(member.PasswordHash, password)
	if err != nil {
		return err
	}
	if !matches {
		return errWrongPassword
	}
	a.guessLimiter.Reset(guesser{machine: machine, member: member.ID})
	return nil
}

// checkPasswordIsUnchanged returns a failure if a member's password was replaced while the old one was being checked.
func checkPasswordIsUnchanged(q store.Queries, checked store.Member) error {
	current, err := q.Member(checked.ID)
	if err == nil && current.PasswordHash != checked.PasswordHash {
		return errWrongPassword
	}
	return err
}

// ChangePassword replaces the password of a session's member, and revokes his other sessions.
func (a *Accounts) ChangePassword(machine netip.Prefix, session store.Session, oldPassword, newPassword string) error {
	if err := checkNewPassword(newPassword); err != nil {
		return err
	}
	if err := a.CheckPassword(machine, session.Member, oldPassword); err != nil {
		return err
	}
	hash, err := a.hasher.hash(newPassword)
	if err != nil {
		return err
	}
	return a.store.Write(func(q store.Queries) error {
		if err := checkPasswordIsUnchanged(q, session.Member); err != nil {
			return err
		}
		if err := q.SetPasswordHash(session.Member.ID, hash); err != nil {
			return err
		}
		return q.DeleteSessions(session.Member.ID, session.Digest)
	})
}

// Delete deletes a member's account.
func (a *Accounts) Delete(member store.MemberID) error {
	return a.store.Write(func(q store.Queries) error { return q.DeleteMember(member, formerMemberName(member)) })
}

// Block makes a member block another person, which also removes the challenges between them, or stop blocking him.
func (a *Accounts) Block(member, other store.MemberID, isBlocked bool) error {
	if member == other {
		return clubwire.Failf(clubwire.Invalid, "you cannot block yourself")
	}
	return a.store.Write(func(q store.Queries) error {
		if !isBlocked {
			return q.SetBlocked(member, other, false)
		}
		blocked, err := q.BlockedNames(member)
		if err != nil {
			return err
		}
		if len(blocked) >= maxBlocked {
			return clubwire.Failf(clubwire.Invalid, "you may block at most %d people", maxBlocked)
		}
		if err := q.DeleteChallengesBetween(member, other); err != nil {
			return err
		}
		return q.SetBlocked(member, other, true)
	})
}
