package board

// This file words the state of the duel for the components that show it.

import (
	"fmt"
	"image/color"
	"slices"
	"unicode/utf8"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/widget"
)

// statusText says in a few words what is happening, or what the player must do.
func statusText(m *model) string {
	if overlay := m.options.Overlay; overlay != nil && overlay.Status != "" {
		return overlay.Status
	}
	switch m.mode() {
	case modeOver, modeEndScreen:
		return "The duel is over"
	case modePlanning, modeConfirmingSurrender:
		return m.plan.Instruction().String()
	case modeAnswering:
		return "Your choice"
	default:
		return waitingText(m)
	}
}

// waitingText says what a viewer who has nothing to answer is waiting for.
func waitingText(m *model) string {
	pending := m.presence.pendingPeople()
	player := m.player()
	switch {
	case m.link.isDown() && m.hasUnconfirmedTurn():
		return "Your turn is not sent yet"
	case m.presence.table.Paused:
		return "Paused until a player is back"
	case len(pending) > 0 && !m.presence.sitter(m.view.You).Pending:
		return "Waiting for " + nameOrCount(&m.presence, pending)
	case player == nil || player.State != duel.Alive:
		return "You are watching"
	default:
		return "Waiting for the others"
	}
}

// audienceText says how many people are watching, and warns a spectator that the players do not hear him during a
// duel. It is empty if nobody is watching.
func audienceText(m *model) string {
	count := m.presence.table.Spectators
	switch {
	case m.view.You == duel.Nobody && !m.view.Over:
		return "The players cannot hear spectators."
	case count == 1:
		return "1 person is watching."
	case count > 1:
		return fmt.Sprintf("%d people are watching.", count)
	default:
		return ""
	}
}

// rematchColour returns the colour of rematchText, which is good news only if somebody wants a rematch.
func rematchColour(gui *widget.GUI, m *model) color.NRGBA {
	if m.options.Club == nil && (m.options.IsRematchRuledOut || len(m.presence.wantingRematch()) == 0) {
		return gui.Colours.Accent
	}
	return gui.Colours.Good
}

// rematchText says who wants a rematch, or else what stands in the way of one. It is empty if there is neither.
func rematchText(m *model) string {
	wizards := m.presence.wantingRematch()
	gone := m.presence.wizardsWhere(func(sitter duel.Sitter) bool { return sitter.Gone })
	switch {
	case m.options.Club != nil:
		return clubRematchText(m)
	case m.options.IsRematchRuledOut:
		return "There will be no rematch."
	case len(wizards) == 0 && len(gone) == 0:
		return ""
	case len(wizards) == 0 && len(gone) == 1:
		return nameOrCount(&m.presence, gone) + " has left. A rematch opens that seat to others."
	case len(wizards) == 0:
		return nameOrCount(&m.presence, gone) + " have left. A rematch opens their seats to others."
	case slices.Contains(wizards, m.view.You) && m.overdueName() != "":
		return "The rematch waits for " + m.overdueName() + ", who is away. You can stop waiting in People."
	case slices.Contains(wizards, m.view.You):
		return "You have asked for a rematch. It begins when the others have too."
	case len(wizards) == 1:
		return nameOrCount(&m.presence, wizards) + " wants a rematch."
	default:
		return nameOrCount(&m.presence, wizards) + " want a rematch."
	}
}

// nameOrCount names one wizard, or two whose names are short. Otherwise it says how many there are.
func nameOrCount(p *presence, wizards []duel.ID) string {
	const maxCombinedLength = 24
	switch len(wizards) {
	case 1:
		return p.sitter(wizards[0]).Name
	case 2:
		first, second := p.sitter(wizards[0]).Name, p.sitter(wizards[1]).Name
		if utf8.RuneCountInString(first+second) <= maxCombinedLength {
			return first + " and " + second
		}
	}
	return narrate.Count(len(wizards), "wizard")
}
