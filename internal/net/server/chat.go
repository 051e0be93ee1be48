package server

import (
	"cmp"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"spellcast/duel"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

const (
	// chatHistoryLength is how many lines of each of a chatRoom's two histories are kept for latecomers.
	chatHistoryLength = 50
	// chatRate and chatBurst limit the lines from one seat, or from all of a table's spectators together.
	chatRate  = 1 // a second
	chatBurst = 10
)

// A chatRoom passes on and remembers what is said at a table. The table's mutex guards it.
type chatRoom struct {
	// public holds the latest lines that everybody may hear.
	public []duel.Chat
	// spectatorsOnly holds the latest lines that spectators said during a duel, which no player ever hears.
	spectatorsOnly []duel.Chat
	// lastTime is the Time of the latest line.
	lastTime int64
	// spectatorLimiter is nil until a spectator first chats.
	spectatorLimiter *rate.Limiter
}

// say sends a client's line to everybody at the table who may hear it, or tells the client why not.
func (r *chatRoom) say(speaker *client, text string, audience *seating, stage duel.Stage) {
	s := audience.seatOf(speaker)
	if s == nil && !speaker.isSpectator() {
		return // another connection has taken the speaker's seat
	}
	text = safetext.Line(text)
	if text == "" {
		return
	}
	if utf8.RuneCountInString(text) > duel.MaxChat {
		notice := fmt.Sprintf("That was not passed on: a line may have at most %d characters.", duel.MaxChat)
		speaker.send(wire.Notice{Text: notice})
		return
	}
	if !r.limiterFor(s).Allow() {
		speaker.send(wire.Notice{Text: "That was not passed on: there is too much talk at once."})
		return
	}

	// Each line gets a later time than the one before, so that a client can say exactly which lines it has.
	r.lastTime = max(time.Now().UnixMilli(), r.lastTime+1)
	line := duel.Chat{Wizard: speaker.wizard, Name: speaker.name, Text: text, Time: r.lastTime}
	hideFromPlayers := speaker.isSpectator() && stage == duel.Duelling
	if hideFromPlayers {
		r.spectatorsOnly = appendToHistory(r.spectatorsOnly, line)
	} else {
		r.public = appendToHistory(r.public, line)
	}
	for c := range audience.clients {
		if c.isSpectator() || !hideFromPlayers {
			c.sendChat(line)
		}
	}
}

// limiterFor returns the rate limiter of a seat, or the one that the spectators share if s is nil.
func (r *chatRoom) limiterFor(s *seat) *rate.Limiter {
	limiter := &r.spectatorLimiter
	if s != nil {
		limiter = &s.chatLimiter
	}
	if *limiter == nil {
		*limiter = rate.NewLimiter(chatRate, chatBurst)
	}
	return *limiter
}

// appendToHistory adds a line to a history, and drops the oldest line if the history is full.
func appendToHistory(history []duel.Chat, line duel.Chat) []duel.Chat {
	if len(history) == chatHistoryLength {
		history = history[1:]
	}
	return append(history, line)
}

// sendHistory sends a client the lines that it may hear and whose Time is later than after.
func (r *chatRoom) sendHistory(c *client, after int64) {
	lines := r.public
	if c.isSpectator() {
		lines = slices.Concat(r.public, r.spectatorsOnly)
		slices.SortFunc(lines, func(a, b duel.Chat) int { return cmp.Compare(a.Time, b.Time) })
	}
	for _, line := range lines {
		if line.Time > after {
			c.sendChat(line)
		}
	}
}
