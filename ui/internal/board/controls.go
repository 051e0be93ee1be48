package board

// This file holds what several components must agree on about controls: their IDs, their tab order,
// and the buttons that appear in more than one place.

import (
	"spellcast/duel"
	"spellcast/ui/internal/widget"
)

// The order in which Tab visits the groups of controls.
const (
	tabSlots = iota + 1
	tabFields
	tabCommit
	tabHeader
	tabLanes
	tabLog
)

// The IDs of controls that code looks up, focuses or points at. Such a control never takes its ID from its label.
var (
	menuButtonID      = widget.ID{Name: "Menu"}
	hintButtonID      = widget.ID{Name: "Hint"}
	chronicleButtonID = widget.ID{Name: "Chronicle"}
	warningsID        = widget.ID{Name: "warnings"}
	chatBoxID         = widget.ID{Name: "chat"}
)

// slotID returns the ID of the slot for a hand's next gesture. Like fieldID and commitButtonID, it includes the
// question's ID, so that the control goes when the question does, and any open menu or half-made click with it.
func slotID(hand duel.Hand, questionID int) widget.ID {
	return widget.ID{Name: "slot " + hand.String(), N: questionID}
}

// gestureTileID returns the ID of the tile in the gesture pad that picks a gesture for a hand.
func gestureTileID(hand duel.Hand, gesture duel.Gesture, questionID int) widget.ID {
	return widget.ID{Name: "pick " + hand.String() + " " + gesture.String(), N: questionID}
}

// fieldID returns the ID of the plan's field with that key.
func fieldID(key string, questionID int) widget.ID { return widget.ID{Name: key, N: questionID} }

func commitButtonID(questionID int) widget.ID { return widget.ID{Name: "commit", N: questionID} }

// optionButtonID returns the ID of one option of a field that is shown as two buttons.
func optionButtonID(key string, index int) widget.ID { return widget.ID{Name: key, N: index} }

// beingID returns the ID of a wizard's or a monster's picture in the arena.
func beingID(being duel.ID) widget.ID { return widget.ID{Name: "being", N: int(being)} }

// targetID returns the ID of a being's picture, or of a hand's marker, in the arena.
func targetID(target duel.Target) widget.ID {
	if target.Hand == duel.NoHand {
		return beingID(target.Being)
	}
	return widget.ID{Name: target.Hand.String() + " hand", N: int(target.Being)}
}

// rematchButton returns a button that asks for a rematch. It is disabled once the player has asked,
// once the host has ruled a rematch out, and for a spectator.
func rematchButton(m *model, id widget.ID, tabOrder int) widget.Button {
	button := widget.Button{ID: id, Label: "Rematch", Primary: true, TabOrder: tabOrder}
	hasAsked := m.presence.sitter(m.view.You).Rematch
	if club := m.options.Club; club != nil {
		hasAsked = club.HasAskedForRematch
	}
	if m.view.You != duel.Nobody && !hasAsked && !m.options.IsRematchRuledOut {
		button.Click = m.actions.Rematch
	}
	return button
}

// reviewButton returns a button that opens the review, and is disabled until there is one.
// A spectator has no moves to review, and is offered a replay instead.
func reviewButton(m *model, tabOrder int) widget.Button {
	button := widget.Button{ID: widget.ID{Name: "Review", N: tabOrder}, Label: "Review", TabOrder: tabOrder}
	if m.view.You == duel.Nobody {
		button.Label = "Replay"
	}
	if review := m.options.Review; review != nil {
		button.Click = review.Open
	}
	return button
}

// gestureKey returns the key that chooses a gesture in a menu.
func gestureKey(gesture duel.Gesture) rune { return rune(gesture.String()[0]) }

// reopenButton returns the button that reopens the table's closed windows, of which there must be at least one.
func reopenButton(m *model, tabOrder int) widget.Button {
	names := m.closedWindows()
	label := "Reopen the closed window"
	if len(names) > 1 {
		label = "Reopen the closed windows"
	}
	reopen := func() {
		for _, name := range names {
			m.actions.ReopenWindow(name)
		}
	}
	return widget.Button{Label: label, Click: reopen, TabOrder: tabOrder}
}
