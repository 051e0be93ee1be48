package clubwire

// This file holds what a client sends. The reply is [Done] unless a comment names another.

// Describe asks for the club's [Description]. It needs no sign-in.
type Describe struct{ message }

// SignUp makes an account and signs in to it. The reply is [SignedIn].
type SignUp struct {
	message
	Name     string `json:"name"`
	Password string `json:"password"`
	// Invitation is the code that a club without open sign-up demands.
	Invitation string `json:"invitation,omitzero"`
	Figure     string `json:"figure,omitzero"`
}

// SignIn begins a new session for a member. The reply is [SignedIn].
type SignIn struct {
	message
	Name     string `json:"name"`
	Password string `json:"password"`
}

// EnterAsGuest begins a session under a name that the club chooses. The reply is [SignedIn].
type EnterAsGuest struct {
	message
	Figure string `json:"figure,omitzero"`
}

// Resume signs in with the token of an earlier [SignedIn]. The reply is SignedIn.
type Resume struct {
	message
	Session string `json:"session"`
}

// SignOut revokes the connection's session, or with Everywhere all the sessions of its member.
type SignOut struct {
	message
	Everywhere bool `json:"everywhere,omitzero"`
}

// ChangePassword replaces the member's password, and revokes his other sessions.
type ChangePassword struct {
	message
	Old string `json:"old"`
	New string `json:"new"`
}

// SetFigure names the figure that the person is shown as in the hall, and in the duels that begin from now on.
type SetFigure struct {
	message
	Figure string `json:"figure"`
}

// DeleteAccount resigns the member's duels and deletes his account. His finished duels stay, without his name.
type DeleteAccount struct {
	message
	Password string `json:"password"`
}

// WatchHall starts or stops the [Hall] and [Chat] updates. A client asks for them only while it shows them.
type WatchHall struct {
	message
	On bool `json:"on,omitzero"`
}

// Say sends a line to the hall's chat. Guests cannot.
type Say struct {
	message
	Text string `json:"text"`
}

// LookUp asks for the [Profile] of a member or a guest, present or not.
type LookUp struct {
	message
	Name string `json:"name"`
}

// Block blocks or unblocks a person. A member does not hear those whom he has blocked, and no duel begins between them.
type Block struct {
	message
	Name    string `json:"name"`
	Blocked bool   `json:"blocked,omitzero"`
}

// Offer makes a challenge. If the person whom it is to has made the same offer in return, their duel begins.
type Offer struct {
	message
	Terms Terms `json:"terms"`
	// To is empty for an open challenge, which is the only kind that a guest may make.
	To string `json:"to,omitzero"`
}

// Accept accepts a challenge. Both players are sent [Began].
type Accept struct {
	message
	Challenge int `json:"challenge"`
}

// Withdraw removes a challenge that the person has made, or declines one that was made to him.
type Withdraw struct {
	message
	Challenge int `json:"challenge"`
}

// Rematch is an [Offer] to the opponent in one of the person's finished duels, on its terms. A guest may send it too.
type Rematch struct {
	message
	Duel int `json:"duel"`
}

// Seek asks to be paired with somebody of a similar rating who seeks the same terms. It replaces any earlier Seek, and
// ends with the connection. The range of ratings widens as the person waits.
type Seek struct {
	message
	Terms Terms `json:"terms"`
}

// StopSeeking ends a [Seek].
type StopSeeking struct{ message }

// ListFinished asks for a page of the person's own [Finished] duels, the latest first.
type ListFinished struct {
	message
	// Skip is how many duels to leave out at the start.
	Skip int `json:"skip,omitzero"`
}

// GetRecord asks for a part of the [Record] of any duel that has been played to its end. It needs no sign-in.
type GetRecord struct {
	message
	Duel int `json:"duel"`
	// Fight, unless it is 0, asks for that fight of the bot ladder in place of a duel.
	Fight int `json:"fight,omitzero"`
	// Offset is how many bytes of the record the client has.
	Offset int `json:"offset,omitzero"`
}

// The remaining requests are for admins. Each but ListAudit leaves an [AuditEntry].

// Ban bans a member or lifts his ban. A ban signs him out, and resigns his duels.
type Ban struct {
	message
	Name   string `json:"name"`
	Banned bool   `json:"banned,omitzero"`
	Reason string `json:"reason,omitzero"`
}

// Mute stops a person's chat in the hall and at tables, or lets it through again.
type Mute struct {
	message
	Name   string `json:"name"`
	Muted  bool   `json:"muted,omitzero"`
	Reason string `json:"reason,omitzero"`
}

// Rename changes a member's name, in his past duels too.
type Rename struct {
	message
	Name    string `json:"name"`
	NewName string `json:"newName"`
}

// ResetPassword gives a member a random password, and revokes his sessions. The reply is a [Secret].
type ResetPassword struct {
	message
	Name string `json:"name"`
}

// Void strikes out a duel, running or finished, and takes back the rating points that it gave.
type Void struct {
	message
	Duel   int    `json:"duel"`
	Reason string `json:"reason,omitzero"`
}

// Invite makes an invitation code, which admits one new member. The reply is a [Secret].
type Invite struct{ message }

// ListAudit asks for a page of the [Audit] log, the latest entry first.
type ListAudit struct {
	message
	Skip int `json:"skip,omitzero"`
}

// HoldsPassword reports whether a request or its reply holds a password, and so needs a private connection.
func HoldsPassword(request Message) bool {
	switch request.(type) {
	case SignUp, SignIn, ChangePassword, DeleteAccount, ResetPassword:
		return true
	default:
		return false
	}
}
