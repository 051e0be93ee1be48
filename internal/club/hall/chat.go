package hall

import (
	"slices"
	"time"
	"unicode/utf8"

	"spellcast/duel"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/sys/safetext"
)

// chatInterval and chatBurst limit each member's lines in the hall.
const (
	chatInterval = 2 * time.Second
	chatBurst    = 8
)

var errMuted = clubwire.Failure{Code: clubwire.Forbidden, Reason: "an admin has muted you"}

// say stores a line, and sends it to everybody who watches the hall and has not blocked its speaker.
func (r request) say(text string) error {
	h := r.hall
	text = safetext.Line(text)
	switch {
	case r.asker.IsMuted:
		return errMuted
	case text == "" || utf8.RuneCountInString(text) > duel.MaxChat:
		return clubwire.Failf(clubwire.Invalid, "a line has 1 to %d characters", duel.MaxChat)
	case !h.chatLimiter.Allow(r.asker.ID):
		return clubwire.Failf(clubwire.TooFast, "you have said a lot at once, so wait a moment")
	}
	blockers, err := h.Store.Blockers(r.asker.ID)
	if err != nil {
		return err
	}

	h.chatMu.Lock()
	defer h.chatMu.Unlock()
	line := store.ChatLine{Member: r.asker.ID, Name: r.asker.Name, Text: text, Time: h.Now().Truncate(time.Millisecond)}
	if err := h.Store.Write(func(q store.Queries) error { return q.AddChatLine(store.HallChat, line) }); err != nil {
		return err
	}
	update := clubwire.EncodeUpdate(clubwire.Chat{Lines: []clubwire.ChatLine{describeChatLine(line)}})
	for c, listener := range h.currentWatchers() {
		if !slices.Contains(blockers, listener) {
			c.peer.Send(update)
		}
	}
	return nil
}

// sendChatHistory sends a connection the lines that its person may hear. The caller must hold chatMu.
func (h *Hall) sendChatHistory(c *connection, listener store.MemberID) error {
	lines, err := h.Store.Chat(store.HallChat)
	if err != nil {
		return err
	}
	blocked, err := h.Store.BlockedNames(listener)
	if err != nil {
		return err
	}
	history := clubwire.Chat{Replaces: true}
	for _, line := range lines {
		if !slices.Contains(blocked, line.Name) {
			history.Lines = append(history.Lines, describeChatLine(line))
		}
	}
	c.peer.Send(clubwire.EncodeUpdate(history))
	return nil
}

// resendChat replaces the chat of the watchers who match, after lines have been removed, hidden or renamed.
func (h *Hall) resendChat(matches func(listener store.MemberID) bool) {
	h.chatMu.Lock()
	defer h.chatMu.Unlock()
	for c, listener := range h.currentWatchers() {
		if matches(listener) {
			h.logFailure("cannot read the chat", h.sendChatHistory(c, listener))
		}
	}
}

func everybody(store.MemberID) bool { return true }

func describeChatLine(line store.ChatLine) clubwire.ChatLine {
	return clubwire.ChatLine{Name: line.Name, Text: line.Text, Time: line.Time.UTC()}
}
