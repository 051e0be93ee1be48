package board

import (
	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/spells"
	"spellcast/netclient"
	"spellcast/ui/internal/gameui"
)

// Actions are the things that a board asks its owner to do.
type Actions struct {
	// Reply sends the answer to a question.
	Reply func(netclient.Reply)
	// Say sends a line of chat.
	Say func(text string)
	// TakeBack asks the table to withdraw the gestures that the player has sent.
	TakeBack func()
	// Resign offers to give up the duel.
	Resign func()
	// Rematch asks for another duel at the same table.
	Rematch func()
	// ReopenWindow opens the closed window of the wizard with that name.
	ReopenWindow func(name string)
	// OpenPeople opens the list of the people at the table.
	OpenPeople func()
	// StopWaiting offers to end the wait for the absent player with that name.
	StopWaiting func(name string)
	// Leave goes back to the main menu, or to a club's hall if LeadsToHall reports true. LeadsToHall may be nil.
	Leave       func()
	LeadsToHall func() bool
	// PlaySound plays a sound cue. The cue is shared if every window at the table plays it at the same moment.
	PlaySound func(cue string, shared bool)
	// RequestHint asks the archmage about a question, in a view which is a copy that nothing else touches.
	// It calls done in a later frame, with nil if there are no suggestions.
	RequestHint func(view *duel.View, q duel.Question, done func([]Suggestion))
	// RequestForecast works out the forecast for a move in a view, which is a copy that nothing else touches.
	// It calls done in a later frame. It is nil if the board is to show no forecast.
	RequestForecast func(view *duel.View, move forecast.Move, done func(forecast.Forecast))
	// OpenSpellbook opens the list of spells.
	OpenSpellbook func()
	// OpenSettings opens the settings.
	OpenSettings func()
	// OpenKeyHelp opens the list of keys.
	OpenKeyHelp func()
}

// Options are the parts of a board's state that its owner sets. They may change between any two frames.
type Options struct {
	// Capabilities says what the server offers. It is the zero value in a replay or a scripted lesson.
	Capabilities netclient.Capabilities
	// Lineup gives the wizards their figures, and the duel its stage.
	Lineup gameui.Lineup
	// Pins holds the spell that the player has pinned to each hand.
	Pins spells.Pair
	// IsSolo is true if there is nobody to chat with.
	IsSolo bool
	// IsHostedHere is true if the table is hosted on this machine, so that its closed windows can be reopened.
	IsHostedHere bool
	// OpenInvite shows the link and the addresses of the table. It is nil if the table has none to show.
	OpenInvite func()
	// IsMuted reports whether the player has muted the person or the bot with a name. It may be nil.
	IsMuted func(name string) bool
	// IsRematchRuledOut is true once the table's host has closed it or removed the player.
	IsRematchRuledOut bool
	// SharedDesktop is true if other players have windows on this desktop.
	SharedDesktop bool
	// HidePlan hides the plan from onlookers once it is made. The player can also change it from the board.
	HidePlan bool
	// Club is nil unless the table is a club's.
	Club *ClubDuel
	// Overlay is nil except in a lesson or a replay.
	Overlay *Overlay
	// Review is nil until the duel is over and its record has arrived.
	Review *ReviewLink
}

// A ReviewLink leads from a finished duel to its review.
type ReviewLink struct {
	// Progress is how much of the duel the archmage has analysed, from 0 to 1.
	Progress float64
	// Open opens the review, or the replay for a spectator. It is nil until there is one to open.
	Open func()
}

// coach returns the lesson's coach, or nil if the duel is not a lesson.
func (o *Options) coach() *Coach {
	if o.Overlay == nil {
		return nil
	}
	return o.Overlay.Coach
}

// solution returns the turn that the lesson's coach is pointing out, or nil if there is none.
func (o *Options) solution() *spells.PlannedTurn {
	if coach := o.coach(); coach != nil {
		return coach.Solution
	}
	return nil
}

func (o *Options) isReplay() bool { return o.Overlay != nil && o.Overlay.Coach == nil }

func (o *Options) canChat() bool { return o.Capabilities.Chat && !o.IsSolo }

// hasOverlayBar reports whether an overlay fills the plan bar.
func (o *Options) hasOverlayBar() bool { return o.Overlay != nil && o.Overlay.Bar != nil }
