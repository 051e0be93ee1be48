// Package clubwire defines the messages between a club and the people in its hall, which docs/club-protocol.md
// describes. Duels are played on other connections, with the messages of package wire.
//
// A client sends a request with a number of its choice, and the club replies under the same number, with a [Failure] if
// it refuses. The club also sends updates, which have no number.
package clubwire

import (
	"encoding/json"
	"time"

	"spellcast/internal/game/dueljson"
	"spellcast/internal/net/wire"
)

// A connection to the hall has no clock to watch, so it is checked far less often than a connection to a table.
const (
	// PingInterval is how often a client sends a [wire.Ping].
	PingInterval = 25 * time.Second
	// SilenceTimeout is how long the club keeps a silent connection. A browser may run the timers of a hidden tab only
	// once a minute.
	SilenceTimeout = 150 * time.Second
)

// A Message is a request, a reply or an update. Its concrete types are the values in Requests and in fromClub.
type Message interface{ isMessage() }

// message is embedded in each struct that is a Message.
type message struct{}

func (message) isMessage() {}

// Requests maps the name of each request on the wire to its type.
var Requests = dueljson.Union[Message]{
	"describe":        Describe{},
	"sign-up":         SignUp{},
	"sign-in":         SignIn{},
	"enter-as-guest":  EnterAsGuest{},
	"resume":          Resume{},
	"sign-out":        SignOut{},
	"change-password": ChangePassword{},
	"set-figure":      SetFigure{},
	"delete-account":  DeleteAccount{},
	"watch-hall":      WatchHall{},
	"say":             Say{},
	"look-up":         LookUp{},
	"block":           Block{},
	"offer":           Offer{},
	"accept":          Accept{},
	"withdraw":        Withdraw{},
	"rematch":         Rematch{},
	"seek":            Seek{},
	"stop-seeking":    StopSeeking{},
	"list-finished":   ListFinished{},
	"get-record":      GetRecord{},
	"ban":             Ban{},
	"mute":            Mute{},
	"rename":          Rename{},
	"reset-password":  ResetPassword{},
	"void":            Void{},
	"invite":          Invite{},
	"list-audit":      ListAudit{},
}

// fromClub maps the name of each reply and update on the wire to its type.
var fromClub = dueljson.Union[Message]{
	"done":        Done{},
	"failure":     Failure{},
	"description": Description{},
	"signed-in":   SignedIn{},
	"profile":     Profile{},
	"finished":    Finished{},
	"record":      Record{},
	"secret":      Secret{},
	"audit":       Audit{},
	"account":     Account{},
	"hall":        Hall{},
	"chat":        Chat{},
	"began":       Began{},
	"ended":       Ended{},
	"declined":    Declined{},
	"signed-out":  SignedOut{},
}

// envelope is the body of a frame.
type envelope struct {
	ID      int             `json:"id,omitzero"`
	Message json.RawMessage `json:"message"`
}

// EncodeRequest returns a request as it is sent.
func EncodeRequest(id int, request Message) wire.Club { return encode(Requests, id, request) }

// DecodeRequest is the inverse of [EncodeRequest]. The request is nil if it is of a type from a later version.
func DecodeRequest(m wire.Club) (id int, request Message, err error) { return decode(Requests, m) }

// EncodeReply returns the reply to the request with that number, as it is sent.
func EncodeReply(id int, reply Message) wire.Club { return encode(fromClub, id, reply) }

// EncodeUpdate returns an update as it is sent. The result may be sent to any number of clients.
func EncodeUpdate(update Message) wire.Club { return encode(fromClub, 0, update) }

// DecodeFromClub returns a reply and its number, or an update and 0. The message is nil if it is of a type from a later
// version.
func DecodeFromClub(m wire.Club) (id int, decoded Message, err error) { return decode(fromClub, m) }

// encode panics if the message does not belong to the union, which is a mistake in the program.
func encode(union dueljson.Union[Message], id int, m Message) wire.Club {
	object, err := union.Marshal(m)
	if err != nil {
		panic(err)
	}
	body, _ := json.Marshal(envelope{ID: id, Message: object}) // The object is valid JSON.
	return wire.Club{Body: body}
}

func decode(union dueljson.Union[Message], m wire.Club) (int, Message, error) {
	var e envelope
	if err := json.Unmarshal(m.Body, &e); err != nil {
		return 0, nil, wire.Malformedf("bad JSON: %v", err)
	}
	decoded, err := union.Unmarshal(e.Message)
	if err != nil {
		return 0, nil, wire.Malformedf("bad JSON: %v", err)
	}
	return e.ID, decoded, nil
}
