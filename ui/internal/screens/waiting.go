package screens

import (
	"fmt"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// The measures of the table's room in a landscape window.
const (
	roomWidth     = 1060
	minRoomHeight = 420
	// roomFrameHeight is the height of the dialog's title, its footer and its margins.
	roomFrameHeight  = 138
	roomColumnGap    = 16
	maxRoomChatWidth = 310
	roomStatusHeight = 28
	roomRulesHeight  = 22
	tallSeatRow      = 78
)

// Waiting is the dialog that is shown from the request for a seat until the duel begins. Once the server has described
// the table, it is the table's room: the invitation, the seats, the spectators and the chat.
type Waiting struct {
	*Room
	// Title heads the dialog until the table is known.
	Title string
	// Status says what the window is waiting for. It is shown until the table is known.
	Status string
	// Invite is shown while the table has an open seat.
	Invite InvitePanel
	// Say sends a line of chat.
	Say func(text string)
	// BeginWithBots begins a rematch with a bot of that level for each player who is missing.
	BeginWithBots func(level string)
	// BeginWithFewer begins a rematch without the players who are missing.
	BeginWithFewer func()
	// StartNow offers the host to begin the duel without that many open seats.
	StartNow func(openSeats int)
	// Reopen opens the closed window of the wizard with that name.
	Reopen     func(name string)
	OpenPeople func()
	Leave      func()

	chat  ChatBox
	sheet widget.Sheet
}

// TakeDraft empties the chat's field, and returns what it held. It reports whether the player was typing there.
func (d *Waiting) TakeDraft(gui *widget.GUI) (text string, wasTyping bool) {
	text = d.chat.field.Text()
	d.chat.field.SetText("")
	return text, gui.HasFocus(roomChatID)
}

// Build implements [widget.Screen].
func (d *Waiting) Build(gui *widget.GUI) {
	switch {
	case !d.isTableKnown():
		d.buildStatus(gui)
	case gui.IsPortrait():
		d.buildPortrait(gui)
	default:
		d.buildLandscape(gui)
	}
}

// buildStatus builds the small dialog that stands in for the room while the table is not known.
func (d *Waiting) buildStatus(gui *widget.GUI) {
	const fontSize = 15
	cancel := widget.Button{Label: "Cancel", Click: d.Leave}
	if gui.IsPortrait() {
		body := func(body *scene.Rect) { DrawPlaceholder(gui, body.CutTop(64), d.Status) }
		d.sheet.Build(gui, widget.SheetContent{Title: d.Title, Body: body, Buttons: []widget.Button{cancel}})
		return
	}
	body := widget.DrawDialog(gui, d.Title, 640, 186)
	DrawFooter(gui, &body, cancel)
	gui.Text(body.CutTop(30), d.Status, scene.Regular.At(fontSize), gui.Colours.Text, widget.Left)
}

// buildLandscape builds the room in two columns. The left has the invitation and the seats, and the right the chat.
func (d *Waiting) buildLandscape(gui *widget.GUI) {
	seats := len(d.Table.Seats)
	columns := 1
	if seats > 3 {
		columns = 2
	}
	rowsOf := func(columns int) float64 { return float64(max(1, (seats+columns-1)/columns)) }
	height := roomFrameHeight + d.inviteHeight(gui, minWideInviteWidth) + roomStatusHeight + rowsOf(columns)*tallSeatRow
	if d.Table.Rules != "" {
		height += roomRulesHeight
	}
	body := widget.DrawDialog(gui, d.title(), roomWidth, max(minRoomHeight, height))
	DrawFooter(gui, &body, slices.Concat(d.beginButtons(gui), d.tableButtons(), []widget.Button{d.leaveButton()})...)
	talk := body.CutRight(min(maxRoomChatWidth, body.W-minWideInviteWidth-roomColumnGap))
	body.CutRight(roomColumnGap)

	d.buildInvite(gui, &body)
	d.drawStatusAndRules(gui, &body, body.H-roomStatusHeight-roomRulesHeight >= rowsOf(2)*spectatorRowHeight)
	// If the window is too low for the dialog, the cards share rows and then close up.
	if body.H < rowsOf(columns)*seatRowHeight {
		columns = 2
	}
	d.buildSeats(gui, &body, columns, min(tallSeatRow, math.Floor(body.H/rowsOf(columns))))

	talk.CutBottom(cardGap)
	d.buildSpectatorsButton(gui, &talk)
	d.buildChat(gui, talk)
}

// drawStatusAndRules says what the player is waiting for, and names any rules but the classic ones. The rules have a
// line of their own if there is room for one.
func (d *Waiting) drawStatusAndRules(gui *widget.GUI, body *scene.Rect, hasRoom bool) {
	line := body.CutTop(roomStatusHeight).Add(0, -2)
	width := gui.Text(line, d.statusText(), scene.Regular.At(15), gui.Colours.Text, widget.Left)
	if d.Table.Rules == "" {
		return
	}
	line.CutLeft(width + 12)
	align := widget.Right
	if hasRoom {
		line = body.CutTop(roomRulesHeight).Add(0, -5)
		align = widget.Left
	}
	drawRules(gui, line, d.Table.Rules, scene.Regular.At(14), gui.Colours.Accent, align)
}

// buildSpectatorsButton says who is watching, if anybody is, on a button that opens the list of people.
func (d *Waiting) buildSpectatorsButton(gui *widget.GUI, column *scene.Rect) {
	label := describeWatching(d.Table.Spectators)
	if audience := d.Table.Audience; len(audience) == 1 && d.Table.Spectators == 1 {
		if named := audience[0].Name + " is watching"; gui.Width(named, scene.Regular.At(14)) < column.W-16 {
			label = named
		}
	}
	if d.Table.Spectators == 0 {
		if len(d.unlistedNames()) == 0 {
			return
		}
		label = "People"
	}
	button := widget.Button{ID: widget.ID{Name: "people"}, Label: label, Click: d.OpenPeople}
	widget.DrawButton(gui, column.CutTop(32), button)
	column.CutTop(cardGap)
}

// buildPortrait builds the room as a sheet. The chat stays in sight beneath the part that scrolls.
func (d *Waiting) buildPortrait(gui *widget.GUI) {
	chatLines := max(3, math.Floor((gui.Bounds.H-560)/50))
	d.sheet.Build(gui, widget.SheetContent{
		Title: d.portraitTitle(),
		Place: widget.SheetFull,
		Body: func(body *scene.Rect) {
			d.buildPortraitInvite(gui, body)
			widget.DrawParagraph(gui, body, d.statusText(), 15, gui.Colours.Text, widget.Left)
			body.CutTop(math.Ceil(body.Y) - body.Y + cardGap)
			if d.Table.Rules != "" {
				line := body.CutTop(roomRulesHeight).Add(0, -4)
				drawRules(gui, line, d.Table.Rules, scene.Regular.At(14), gui.Colours.Accent, widget.Left)
			}
			d.buildSeats(gui, body, 1, seatRowHeight)
			for _, button := range d.tableButtons() {
				widget.DrawButton(gui, cutControl(body), button)
			}
			d.buildAudience(gui, body, 1)
		},
		Footer:       func(r scene.Rect) { d.buildChat(gui, r) },
		FooterHeight: chatLines*roomChatLineHeight + 2*roomChatPadding + cardGap + widget.TouchTarget,
		Buttons:      append(d.beginButtons(gui), d.leaveButton()),
	})
}

// buildPortraitInvite is like buildInvite, but anyone other than the host gets only a button that leads to the link.
func (d *Waiting) buildPortraitInvite(gui *widget.GUI, body *scene.Rect) {
	switch {
	case d.IsHost():
		d.buildInvite(gui, body)
	case d.hasOpenSeat() && !d.Invite.IsEmpty():
		widget.DrawButton(gui, cutControl(body), widget.Button{Label: "Invite a friend", Click: d.Invite.Enlarge})
	}
}

func (d *Waiting) inviteHeight(gui *widget.GUI, width float64) float64 {
	if !d.hasOpenSeat() {
		return 0
	}
	return d.Invite.Height(gui, width)
}

// buildInvite builds the invitation if there is one to show, and cuts it off the top of the body.
func (d *Waiting) buildInvite(gui *widget.GUI, body *scene.Rect) {
	if height := d.inviteHeight(gui, body.W); height > 0 {
		d.Invite.Build(gui, body.CutTop(height))
	}
}

// buildSeats builds the seats' cards, and cuts them off the top of the body. A seat has a button beside it if its
// window has been closed and can be reopened from here.
func (d *Waiting) buildSeats(gui *widget.GUI, body *scene.Rect, columns int, rowHeight float64) {
	grid := cardGrid{area: body, columns: columns, rowHeight: rowHeight}
	for i, sitter := range d.Table.Seats {
		card := grid.next()
		if name := sitter.ClosedWindow; name != "" && d.isHostedHere() {
			reopen := widget.Button{ID: widget.ID{Name: "reopen", N: i + 1}, Label: "Reopen"}
			reopen.Click = func() { d.Reopen(name) }
			widget.DrawButton(gui, card.CutRight(84), reopen)
			card.CutRight(cardGap)
		}
		d.buildSeat(gui, card, duel.ID(i+1))
	}
}

func (d *Waiting) leaveButton() widget.Button { return widget.Button{Label: "Leave", Click: d.Leave} }

// beginButtons returns the player's ways to begin the duel without those who are missing. Any player has them for a
// rematch, and otherwise only the host has. His button is disabled until he has an opponent.
func (d *Waiting) beginButtons(gui *widget.GUI) []widget.Button {
	staying := slices.DeleteFunc(slices.Clone(d.Table.Seats), isLeftOut)
	missing := len(d.Table.Seats) - len(staying)
	if !d.Table.CanBegin || !d.isPlayer() || missing == 0 {
		if !d.IsHost() {
			return nil
		}
		start := widget.Button{Label: "Start now", Primary: true}
		if haveOpponents(staying) {
			start.Click = func() { d.StartNow(missing) }
		}
		return []widget.Button{start}
	}
	withBots := widget.Button{Label: "Seat a bot", Menu: func() *widget.Menu {
		return newOpponentMenu(gui, "Begin with", "", func(spec bot.Spec) { d.BeginWithBots(spec.Level) })
	}}
	if missing > 1 {
		withBots.Label = "Seat bots"
	}
	if !haveOpponents(staying) {
		return []widget.Button{withBots}
	}
	return []widget.Button{withBots, {Label: "Play with fewer", Click: d.BeginWithFewer}}
}

// isLeftOut reports whether a duel that is begun early goes without a seat. A player who is only away keeps his.
func isLeftOut(sitter duel.Sitter) bool { return sitter.Name == "" || sitter.ClosedWindow != "" }

// haveOpponents reports whether some two of the sitters are not on one team.
func haveOpponents(sitters []duel.Sitter) bool {
	isOffFirstTeam := func(sitter duel.Sitter) bool { return sitter.Team == 0 || sitter.Team != sitters[0].Team }
	return len(sitters) > 1 && slices.ContainsFunc(sitters, isOffFirstTeam)
}

// Key implements [widget.Screen].
func (d *Waiting) Key(gui *widget.GUI, event input.Event) bool {
	if d.isTableKnown() && d.chat.HandleKey(gui, event, d.Say) {
		return true
	}
	return HandleDialogKey(event, nil, d.Leave)
}

func (d *Waiting) isHostedHere() bool { return d.Invite.Addresses != nil }
func (d *Waiting) hasOpenSeat() bool  { return narrate.OpenSeats(d.Table) > 0 }

// title returns the title of the room. Only a table on another machine is named by its number.
func (d *Waiting) title() string {
	switch {
	case d.Table.CanBegin:
		return "A rematch"
	case !d.isHostedHere():
		return fmt.Sprint("Table ", d.Table.ID)
	case d.hasOpenSeat():
		return "Your table is open"
	default:
		return "Your table"
	}
}

// portraitTitle is like title, but it names a table on another machine after its host, as the invitation does.
func (d *Waiting) portraitTitle() string {
	if name := nameAfterHost(d.Table); name != "" && !d.Table.CanBegin && !d.isHostedHere() {
		return name
	}
	return d.title()
}

// statusText returns the sentence that says what the player is waiting for.
func (d *Waiting) statusText() string {
	isAway := func(sitter duel.Sitter) bool { return sitter.Away }
	all := fmt.Sprint("all ", len(d.Table.Seats))
	if len(d.Table.Seats) == 2 {
		all = "both"
	}
	switch {
	case !d.hasOpenSeat():
		return "The duel begins when everyone is here."
	case slices.ContainsFunc(d.Table.Seats, isAway):
		return "The duel begins when " + all + " wizards are here."
	default:
		return "The duel begins when " + all + " seats are taken."
	}
}

// buildChat builds the chat, without the lines of the people whom the player has muted.
func (d *Waiting) buildChat(gui *widget.GUI, r scene.Rect) {
	var lines []narrate.Phrase
	for _, line := range d.lines {
		if !d.IsMuted(line.speaker) {
			lines = append(lines, line.text)
		}
	}
	d.chat.Placeholder = "Talk while you wait."
	d.chat.Build(gui, r, lines, d.Say)
}
