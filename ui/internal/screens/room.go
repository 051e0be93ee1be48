package screens

// This file holds what the two dialogs about a table's people, Waiting and People, have in common.

import (
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/widget"
)

// maxRoomLines is how many lines of chat and notices a [Room] keeps.
const maxRoomLines = 100

// A Room holds what the player knows of the people at his table, and what he can do about them.
type Room struct {
	// Table is zero until the server has described the table, and while the link to the server is broken.
	Table duel.Table
	// Received is when Table arrived, from which its times are counted.
	Received time.Time
	// You is the player's wizard, or Nobody for a spectator.
	You duel.ID
	// SpectatorName is the name under which the player watches, if he does.
	SpectatorName string
	// Muted holds the names that the player has muted for himself.
	Muted []string

	// OnMutingChanged is called when the player has muted or unmuted somebody for himself.
	OnMutingChanged func()
	// StopWaiting offers to end the wait for the absent player with that name.
	StopWaiting func(name string)
	// SeatBot, Remove, MuteForAll and CloseTable are called only for the table's host. Remove and CloseTable are to
	// ask him first.
	SeatBot    func(wizard duel.ID, level string)
	Remove     func(sitter duel.Sitter)
	MuteForAll func(name string, muted bool)
	CloseTable func()

	lines []roomLine
}

// A roomLine is a line of chat or a notice from the server.
type roomLine struct {
	// speaker is empty for a notice.
	speaker string
	text    narrate.Phrase
}

// AddChat adds a line to the room's chat.
func (r *Room) AddChat(chat duel.Chat) {
	r.addLine(roomLine{speaker: chat.Name, text: narrate.ChatLine(chat)})
}

// AddNotice adds a remark of the server's to the room's chat.
func (r *Room) AddNotice(text string) { r.addLine(roomLine{text: narrate.Text(text)}) }

func (r *Room) addLine(line roomLine) {
	r.lines = append(r.lines, line)
	r.lines = r.lines[max(0, len(r.lines)-maxRoomLines):]
}

// IsMuted reports whether the player has muted a name for himself.
func (r *Room) IsMuted(name string) bool { return slices.ContainsFunc(r.Muted, isSameNameAs(name)) }

func (r *Room) toggleMuted(name string) {
	if r.IsMuted(name) {
		r.Muted = slices.DeleteFunc(r.Muted, isSameNameAs(name))
	} else {
		r.Muted = append(r.Muted, name)
	}
	r.OnMutingChanged()
}

func isSameNameAs(name string) func(string) bool {
	return func(other string) bool { return safetext.SameName(name, other) }
}

// IsHost reports whether the player is in charge of the table.
func (r *Room) IsHost() bool {
	return r.You >= 1 && int(r.You) <= len(r.Table.Seats) && r.Table.Seats[r.You-1].Host
}

func (r *Room) isTableKnown() bool { return r.Table.ID != 0 }
func (r *Room) isPlayer() bool     { return r.You != duel.Nobody }

// firstOverdue returns the name of the first player for whom the others need not go on waiting, or "".
func (r *Room) firstOverdue() string {
	for _, sitter := range r.Table.Seats {
		if sitter.Overdue {
			return sitter.Name
		}
	}
	return ""
}

// unlistedNames returns the names that are not in the table's description, but that have spoken or that the player has
// muted. They are of people who have left, or of an older server's spectators.
func (r *Room) unlistedNames() []string {
	known := []string{"", r.SpectatorName}
	for _, sitter := range r.Table.Seats {
		known = append(known, sitter.Name)
	}
	for _, spectator := range r.Table.Audience {
		known = append(known, spectator.Name)
	}
	listed := len(known)
	names := slices.Clone(r.Muted)
	for _, line := range r.lines {
		names = append(names, line.speaker)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			known = append(known, name)
		}
	}
	return known[listed:]
}

// tableButtons returns the buttons that stop waiting for an overdue player and that close the table, as far as the
// player may do those things.
func (r *Room) tableButtons() []widget.Button {
	var buttons []widget.Button
	if name := r.firstOverdue(); name != "" && r.isPlayer() {
		buttons = append(buttons, widget.Button{Label: "Stop waiting", Click: func() { r.StopWaiting(name) }})
	}
	if r.IsHost() {
		buttons = append(buttons, widget.Button{Label: "Close the table", Click: r.CloseTable})
	}
	return buttons
}

// seatActions returns what the player can do about whoever has a seat.
func (r *Room) seatActions(wizard duel.ID, sitter duel.Sitter) []widget.Button {
	actions := r.hostMuteActions(sitter.Name, sitter.Muted, false)
	if wizard == r.You {
		return actions
	}
	actions = slices.Insert(actions, 0, r.muteAction(sitter.Name))
	if sitter.Overdue && r.isPlayer() {
		actions = append(actions, widget.Button{Label: "Stop waiting…", Click: func() { r.StopWaiting(sitter.Name) }})
	}
	remove := func() { r.Remove(sitter) }
	switch {
	case !r.IsHost():
	case sitter.Bot == "" && !sitter.Gone:
		actions = append(actions, widget.Button{Label: "Remove from the table…", Click: remove})
	case sitter.Bot != "" && r.Table.Stage == duel.Filling:
		actions = append(actions, widget.Button{Label: "Open this seat", Click: remove})
	}
	return actions
}

// muteAction returns the action by which the player mutes or unmutes a name for himself.
func (r *Room) muteAction(name string) widget.Button {
	action := widget.Button{Label: "Mute for me", Click: func() { r.toggleMuted(name) }}
	if r.IsMuted(name) {
		action.Label = "Unmute for me"
	}
	return action
}

// hostMuteActions returns the action by which the host mutes a spectator or unmutes anybody, or else none.
func (r *Room) hostMuteActions(name string, isMuted, isSpectator bool) []widget.Button {
	toggle := func() { r.MuteForAll(name, !isMuted) }
	switch {
	case r.IsHost() && isMuted:
		return []widget.Button{{Label: "Unmute for everyone", Click: toggle}}
	case r.IsHost() && isSpectator:
		return []widget.Button{{Label: "Mute for everyone", Click: toggle}}
	default:
		return nil
	}
}
