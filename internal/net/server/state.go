package server

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/fsutil"
)

// A TableState holds everything, apart from the record and the chat, that a server needs to restore a table. It is
// saved in a file of its own, so that a record holds no secrets of the table's and can be shown to anyone.
// The file is removed when the table closes for good.
type TableState struct {
	// Table is the table's number in the lobby, or 0 if it has none yet.
	Table int        `json:"table"`
	Terms duel.Terms `json:"terms"`
	// Seats holds the occupant of each seat in Terms.
	Seats []occupant `json:"guests"`
	// OpenToAll is true if the lobby may send clients that name no table to this one.
	OpenToAll bool `json:"house,omitzero"`
	// Hosted is true if the table belongs to windows on this machine, and not to the lobby of a standalone server.
	Hosted bool `json:"hosted,omitzero"`
	// Address is where the server of a hosted table listens.
	Address string `json:"address,omitzero"`
	// Web is how the server of a hosted table serves the web.
	Web netaddr.WebConfig `json:"web,omitzero"`
	// Key is the invitation key, which admits to the table in place of any password. It is kept whole, unlike the other
	// secrets, because the server tells it to the table's clients. A table that the first release has saved has none.
	Key string `json:"invitationKey,omitzero"`
	// Salt is the random text that is put before the table's password to make its digest.
	Salt string `json:"salt,omitzero"`
	// Password is the digest of the table's password, or empty if it has none.
	Password digest `json:"password,omitzero"`
	// BotDir is the directory in which the commands of the table's bots run.
	BotDir string `json:"folder,omitzero"`
	// IsRematch is true once the table has gone on from its first duel.
	IsRematch bool `json:"rematch,omitzero"`
	// Record is the file name of the duel's record, or empty while the table is filling.
	Record string `json:"record,omitzero"`
	// Scores holds the results of the table's duels, and IsScored is true once they include the duel in Record.
	Scores   []score `json:"scores,omitempty"`
	IsScored bool    `json:"scored,omitzero"`
	// Removed holds the players whom the host has removed, the latest last.
	Removed []removedPlayer `json:"removed,omitempty"`
	// Muted holds the names that the host has muted, the latest last.
	Muted []string `json:"muted,omitempty"`
}

// Format implements [filestore.Formatter].
func (s TableState) Format() int { return FormatFor(s.Terms.Rules) }

// FormatFor returns the format of a saved table or ticket whose duel has the named rules. Unless they are the classic
// rules, it is one that the first release leaves alone, since that release would take the duel for a classic one.
func FormatFor(rules duel.Rules) int {
	if rules == "" {
		return filestore.FirstFormat
	}
	return filestore.RuleSetFormat
}

// An occupant is what is saved about whoever has a seat. An open seat has no Name.
type occupant struct {
	Name string `json:"name,omitzero"`
	// Figure names the figure that the player has picked, or is empty.
	Figure string `json:"figure,omitzero"`
	// TokenDigest is the digest of the token that takes the seat back. It is empty if the player cannot resume.
	TokenDigest digest `json:"key,omitzero"`
	// Local is true if the seat is reserved for a window on this machine.
	Local bool `json:"here,omitzero"`
	// ClosedWindow is set while the seat is open, if its last player had a window on this machine. It is his name.
	ClosedWindow string `json:"closedWindow,omitzero"`
	// Stay is true if the player stays connected after the duel, and so may want a rematch.
	Stay bool `json:"stay,omitzero"`
	// MaySleep and CanStopWaiting are as in the player's latest Hello. MaySleep ends when he leaves on purpose.
	MaySleep       bool `json:"maySleep,omitzero"`
	CanStopWaiting bool `json:"canStopWaiting,omitzero"`
	// IsHost is true if the player is in charge of the table.
	IsHost bool `json:"host,omitzero"`
	// MissedEnd is true if the duel has ended while the player was away, and he has yet to come back for the result.
	MissedEnd bool `json:"missedEnd,omitzero"`
	// Gone is true if the table has stopped waiting for the player to come back.
	Gone bool `json:"gone,omitzero"`
}

// NewTableState returns the state of an empty table. The password may be empty.
func NewTableState(terms duel.Terms, password string) TableState {
	state := TableState{Terms: terms, Seats: make([]occupant, len(terms.Seats)), Key: rand.Text()}
	state.BotDir, _ = os.Getwd() // if this fails, bots run in the server's working directory
	if password != "" {
		state.Salt = rand.Text()
		state.Password = digestOf(state.Salt + password)
	}
	return state
}

// Reserve keeps a seat, counted from 0, for a window on this machine, and returns the seat's token.
// It makes the table a hosted table.
func (s *TableState) Reserve(seat int, name string) string {
	token := rand.Text()
	s.Seats[seat] = occupant{Name: name, TokenDigest: digestOf(token), Local: true, Stay: true}
	s.Hosted = true
	return token
}

// HasSeatFor reports whether a token belongs to one of the table's seats.
func (s *TableState) HasSeatFor(token string) bool {
	return slices.ContainsFunc(s.Seats, func(o occupant) bool { return o.TokenDigest.matches(token) })
}

// checkSeatCount returns an error unless the state, which is saved under a name, has that many occupants.
func (s *TableState) checkSeatCount(name string, seats int) error {
	if len(s.Seats) != seats {
		return fmt.Errorf("the table %s lists %d players for %d seats", name, len(s.Seats), seats)
	}
	return nil
}

// TableStore returns the store in which a server with the given home directory saves the states of its tables.
func TableStore(home string) filestore.Store[TableState] {
	return filestore.Store[TableState](filepath.Join(home, "tables"))
}

// RecordPath returns the path of the record of the table that is saved under a name, or "" if there is none.
func RecordPath(home, name string) string {
	state, err := TableStore(home).Read(name)
	if err != nil || state.Record == "" {
		return ""
	}
	return filepath.Join(record.Dir(home), filepath.Base(state.Record))
}

// RemoveTable deletes the table that is saved under a name, unless a server has it open. It deletes the table's record
// too if no turn was finished in it, not counting the turns that it inherited from the duel that it branched from.
func RemoveTable(home, name string) {
	file, err := TableStore(home).Lock(name)
	if err != nil {
		return
	}
	if path := RecordPath(home, name); path != "" {
		r, err := record.Read(path)
		if err == nil && record.CountEvents[duel.TurnEnded](r.Entries) <= r.Header.Inherited {
			_ = fsutil.Remove(path)
		}
	}
	chat := newChatFile(home, name)
	chat.remove()
	file.Remove()
}
