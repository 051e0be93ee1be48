package board

import (
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// toastTime is how long news floats over the arena.
const toastTime = 7 * time.Second

var chatID = widget.ID{Name: "chat"}

// talk is the chat, and the news that is no part of the duel.
type talk struct {
	entry widget.TextField
	// toast is on show until that time. Spoken says that it is chat, which needs no toast where the log is in sight.
	toast  narrate.Phrase
	until  time.Time
	spoken bool
	// outage is why the link is down, or nil.
	outage narrate.Phrase
}

func (b *Board) canTalk() bool { return b.Capabilities.Chat && !b.Alone }

func (b *Board) hear(chat duel.Chat, now time.Time) {
	speaker := narrate.Span{Text: chat.Name, Style: narrate.BeingName, Side: chat.Wizard}
	if chat.Wizard == duel.Nobody {
		speaker.Text += " (watching)"
	}
	line := narrate.Phrase{speaker, {Text: ": " + chat.Text}}
	b.log.note(line)
	if !b.catchingUp && (chat.Wizard != b.view.You || chat.Wizard == duel.Nobody) {
		b.actions.PlaySound("chat", true)
		b.toast(line, now, true)
	}
}

func (b *Board) notice(text string, now time.Time) {
	b.log.note(narrate.Phrase{{Text: text, Style: narrate.SpellName}})
	b.toast(narrate.Text(text), now, false)
}

func (b *Board) toast(text narrate.Phrase, now time.Time, spoken bool) {
	b.talk.toast, b.talk.until, b.talk.spoken = text, now.Add(toastTime), spoken
}

func (b *Board) beginTalking(s *widget.GUI) {
	if b.canTalk() {
		b.drawer, b.lingering = true, b.view.Over
		s.Focus(chatID)
	}
}

// say hands the keyboard back, so that the next letters are gestures again.
func (b *Board) say(s *widget.GUI) {
	if text := strings.TrimSpace(b.talk.entry.Text()); text != "" {
		b.actions.Say(text)
		b.log.reading = false
	}
	b.talk.entry.SetText("")
	b.drawer = false
	s.ClearFocus()
}

// buildLog draws the log, with the chat's entry beneath it.
func (b *Board) buildLog(s *widget.GUI) {
	r := b.layout.Log
	if b.layout.Small {
		widget.DrawPopup(s, r)
	} else {
		widget.DrawPanel(s, r)
	}
	s.AddZone(widget.Zone{Rect: r, BlocksPointer: true})
	if b.canTalk() {
		b.talk.entry.ID, b.talk.entry.MaxLength, b.talk.entry.TabOrder, b.talk.entry.Placeholder = chatID, duel.MaxChat, tabLog, "Press T to talk"
		if s.HasFocus(chatID) {
			b.talk.entry.Placeholder = "Enter sends, Esc cancels"
		}
		r.CutBottom(12)
		widget.DrawTextField(s, r.CutBottom(36).Inset(12, 0), &b.talk.entry)
	}
	b.log.build(s, r, b.Overlay != nil)
}

// ToastArea returns the part of the board over which news hides nothing that matters.
func (b *Board) ToastArea(s *widget.GUI) scene.Rect {
	if b.ending() {
		return s.Bounds.Inset(0, -2)
	}
	return b.layout.Arena
}

// buildNews floats the state of the link, or else the latest news, over the arena.
func (b *Board) buildNews(s *widget.GUI) {
	over := b.ToastArea(s).Inset(24, 0)
	logInSight := (!b.layout.Small || b.drawer) && !b.ending()
	switch {
	case b.talk.outage != nil:
		widget.DrawBanner(s, over, gameui.RichText(b.talk.outage), 2, s.Colours.Danger)
	case s.Now.Before(b.talk.until) && (!b.talk.spoken || !logInSight):
		s.WakeAt(b.talk.until)
		widget.DrawBanner(s, over, gameui.RichText(b.talk.toast), 2, s.Colours.Accent)
	}
}
