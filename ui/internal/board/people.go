package board

// This file holds what the board does about the people at its table: muting, the score, and players who stay away.

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// RefreshMuting tells the board that Options.IsMuted has changed its mind about somebody.
func (b *Board) RefreshMuting() {
	b.log.reset()
	if m := b.model; m.options.isMuted(m.toast.speaker) {
		m.toast = toast{}
	}
}

// ContinueChat puts a line that the player has begun elsewhere in the chat box. If he is still typing, the box gets the
// keyboard at the next build.
func (b *Board) ContinueChat(text string, isTyping bool) {
	b.chat.field.SetText(text)
	b.chat.isOpeningDue = isTyping
}

func (o *Options) isMuted(name string) bool { return o.IsMuted != nil && o.IsMuted(name) }

// isWizardMuted reports whether the player has muted whoever plays a wizard.
func (m *model) isWizardMuted(wizard duel.ID) bool {
	return m.options.isMuted(m.presence.sitter(wizard).Name)
}

// peopleButton returns the button that opens the list of people. It makes sense only if the player can chat.
func peopleButton(m *model, tabOrder int) widget.Button {
	return widget.Button{Label: "People", Click: m.actions.OpenPeople, TabOrder: tabOrder}
}

// overdueName returns the name of the first player for whom this player may stop waiting, or "".
func (m *model) overdueName() string {
	overdue := m.presence.wizardsWhere(func(sitter duel.Sitter) bool { return sitter.Overdue })
	if overdue == nil || m.view.You == duel.Nobody || m.link.isDown() {
		return ""
	}
	return m.presence.sitter(overdue[0]).Name
}

// stopWaitingButton returns the button that offers to stop waiting for a player, who must be overdue.
func stopWaitingButton(m *model) widget.Button {
	name := m.overdueName()
	offer := func() { m.actions.StopWaiting(name) }
	return widget.Button{Label: "Stop waiting", Ornate: true, Click: offer, TabOrder: tabCommit}
}

// showsScore reports whether the end screen gives the table's score. Against bots alone that takes a rematch.
func (m *model) showsScore() bool {
	table := m.presence.table
	if !m.options.IsSolo {
		return narrate.HasScore(table)
	}
	wins := 0
	for _, sitter := range table.Seats {
		wins += sitter.Wins
	}
	return narrate.HasScore(table) && wins+table.Seats[0].Draws > max(1, len(m.view.Winners))
}

// buildEndPeopleButton puts the People button in the corner of the end screen's notes, and cuts it from their area.
func buildEndPeopleButton(gui *widget.GUI, layout *endLayout, m *model, area *scene.Rect) {
	if !m.options.canChat() {
		return
	}
	inside := layout.notes.Inset(layout.size(16), layout.size(10))
	row := inside.CutTop(buttonHeight(gui))
	widget.DrawButton(gui, row.CutRight(76), peopleButton(m, tabLog))
	area.CutTop(max(0, row.Bottom()-area.Y))
}
