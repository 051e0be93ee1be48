package hall

// This file decides who may make which request, and passes each request to its handler.

import (
	"errors"

	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/server"
	"spellcast/internal/net/wire"
)

// A connection is the hall's side of one client.
type connection struct {
	hall *Hall
	peer server.Peer

	// The hall's mutex guards the remaining fields. The member is 0 unless the connection is signed in.
	member        store.MemberID
	sessionDigest string
	// hasHall is true if the connection has been sent the hall's latestHall.
	hasHall bool
}

// A rank is what a person must be to make a request.
type rank int

const (
	anybody rank = iota
	guestOrMember
	member
	admin
)

// rankNeededFor returns the lowest rank that may make a request. A request that is not listed is for admins.
func rankNeededFor(request clubwire.Message) rank {
	switch request.(type) {
	case clubwire.Describe, clubwire.SignUp, clubwire.SignIn, clubwire.EnterAsGuest, clubwire.Resume,
		clubwire.GetRecord:
		return anybody
	case clubwire.SignOut, clubwire.SetFigure, clubwire.WatchHall, clubwire.LookUp, clubwire.Block, clubwire.Offer,
		clubwire.Accept, clubwire.Withdraw, clubwire.Rematch, clubwire.Seek, clubwire.StopSeeking,
		clubwire.ListFinished:
		return guestOrMember
	case clubwire.ChangePassword, clubwire.DeleteAccount, clubwire.Say:
		return member
	default:
		return admin
	}
}

// Connect implements [server.ClubHall].
func (h *Hall) Connect(peer server.Peer) server.HallConnection {
	return &connection{hall: h, peer: peer}
}

// Close implements [server.HallConnection].
func (c *connection) Close() {
	c.hall.mu.Lock()
	defer c.hall.mu.Unlock()
	c.leave()
}

// Handle implements [server.HallConnection].
func (c *connection) Handle(m wire.Club) error {
	id, message, err := clubwire.DecodeRequest(m)
	if err != nil {
		return err
	}
	if id == 0 {
		return wire.Malformedf("a request has no id")
	}
	reply, err := c.authoriseAndHandle(message)
	if failure, isFailure := errors.AsType[clubwire.Failure](err); isFailure {
		reply = failure
	} else if err != nil {
		c.hall.logFailure("cannot carry out a request", err)
		reply = clubwire.Failure{
			Code:   clubwire.Unavailable,
			Reason: "the club cannot read or write its disk just now, so nothing has changed",
		}
	}
	c.peer.Send(clubwire.EncodeReply(id, reply))
	return nil
}

// authoriseAndHandle returns the reply to a request. It reads the session from the store each time, since the club's
// command line may have changed it.
func (c *connection) authoriseAndHandle(message clubwire.Message) (clubwire.Message, error) {
	if message == nil {
		return nil, clubwire.Failf(clubwire.Invalid, "this club is too old to know that request")
	}
	if clubwire.HoldsPassword(message) && !c.peer.IsPrivate {
		return nil, errInsecure
	}
	r := request{connection: c}
	needed := rankNeededFor(message)
	if needed == anybody {
		return r.handlePublic(message)
	}
	var err error
	if r.session, err = c.currentSession(); err != nil {
		return nil, err
	}
	r.asker = r.session.Member
	switch {
	case needed == admin && !r.asker.IsAdmin:
		return nil, clubwire.Failf(clubwire.Forbidden, "only an admin may do that")
	case needed == admin:
		return r.handleAdmin(message)
	case needed == member && r.asker.Kind != store.Registered:
		return nil, clubwire.Failf(clubwire.Forbidden, "only members may do that, so sign up first")
	default:
		return r.handleSignedIn(message)
	}
}

var errInsecure = clubwire.Failure{
	Code:   clubwire.Insecure,
	Reason: "this club takes no passwords over an unencrypted link, so use its https:// address",
}

// A request is the handling of one message.
type request struct {
	*connection
	// session and asker are zero for a request that anybody may make.
	session store.Session
	asker   store.Member
}

func (r request) handlePublic(message clubwire.Message) (clubwire.Message, error) {
	h := r.hall
	switch m := message.(type) {
	case clubwire.SignUp:
		return r.enterNewSession(h.Accounts.SignUp(r.peer.Machine, m))
	case clubwire.SignIn:
		return r.enterNewSession(h.Accounts.SignIn(r.peer.Machine, m.Name, m.Password))
	case clubwire.EnterAsGuest:
		return r.enterNewSession(h.Accounts.AddGuest(r.peer.Machine, m.Figure))
	case clubwire.Resume:
		return r.enter(m.Session)
	case clubwire.GetRecord:
		return r.getRecord(m)
	default:
		return clubwire.Description{
			Name:            h.Name,
			NeedsInvitation: h.Accounts.NeedsInvitation(),
			TakesPasswords:  r.peer.IsPrivate,
			HasLadder:       h.HasLadder,
		}, nil
	}
}

func (r request) handleSignedIn(message clubwire.Message) (clubwire.Message, error) {
	var err error
	switch m := message.(type) {
	case clubwire.LookUp:
		return r.lookUp(m.Name)
	case clubwire.ListFinished:
		return r.listFinished(m.Skip)
	case clubwire.SignOut:
		err = r.signOut(m.Everywhere)
	case clubwire.ChangePassword:
		err = r.changePassword(m)
	case clubwire.SetFigure:
		err = r.setFigure(m.Figure)
	case clubwire.DeleteAccount:
		err = r.deleteAccount(m.Password)
	case clubwire.WatchHall:
		err = r.watchHall(m.On)
	case clubwire.Say:
		err = r.say(m.Text)
	case clubwire.Block:
		err = r.block(m)
	case clubwire.Offer:
		err = r.offer(m)
	case clubwire.Accept:
		err = r.accept(m.Challenge)
	case clubwire.Withdraw:
		err = r.withdraw(m.Challenge)
	case clubwire.Rematch:
		err = r.rematch(m.Duel)
	case clubwire.Seek:
		err = r.seek(m.Terms)
	case clubwire.StopSeeking:
		r.hall.stopSeeking(r.asker.ID)
	}
	return clubwire.Done{}, err
}
