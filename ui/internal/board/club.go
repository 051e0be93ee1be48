package board

// This file holds what a board does for a club's duel: the marks of a rated or a slow duel, whether a slow duel's move
// is saved, the way to the next duel, and the club's news on the end screen.

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/views"
	"spellcast/netclient"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Before the stage plays a turn that the player has missed, it stands still until its art has loaded, and then for a
// moment. These times are in seconds.
const (
	maxWaitForArt    = 6
	missedTurnLeadIn = 0.6
)

// A ClubDuel is what the hall of a club knows about the duel on the board. Its owner may go on changing it.
type ClubDuel struct {
	// OthersWaiting is how many of the player's other duels wait for his move. OpenNext goes to the next of them.
	OthersWaiting int
	OpenNext      func()
	// RatingNews words what the duel has done to the ratings, from the fullest wording to the shortest. It is empty
	// unless a rated duel has ended.
	RatingNews []narrate.Phrase
	// HasAskedForRematch and RivalWantsRematch are true while that player's offer of a rematch stands.
	HasAskedForRematch, RivalWantsRematch bool
}

// HasUnsavedMove reports whether the player has sent an answer in a slow duel that the club has yet to save.
func (b *Board) HasUnsavedMove() bool { return len(b.model.unsaved) > 0 }

// IsAnswerRejected reports whether the table has refused the player's latest answer.
func (b *Board) IsAnswerRejected() bool { return b.model.rejection != "" }

// AnimateRestOfPast makes the stage play out the rest of the past events, which it would otherwise show at once.
func (b *Board) AnimateRestOfPast() { b.model.link.animatesPast = true }

// startMissedTurnIfReady ends the wait for the stage's art, if that has loaded. Art is asked for when a frame that
// needs it is drawn, so the first build cannot know.
func (m *model) startMissedTurnIfReady(gui *widget.GUI) {
	switch {
	case m.artWait == nil:
	case m.artWait.firstBuild.IsZero():
		m.artWait.firstBuild = gui.Now
	case gui.Now.After(m.artWait.firstBuild) && !gui.IsArtLoading:
		m.timeline.ShortenHold(missedTurnLeadIn)
		m.artWait = nil
	}
}

// An artWait is the time for which a missed turn waits for the stage's art.
type artWait struct {
	// firstBuild is zero until the board has been built during the wait.
	firstBuild time.Time
}

func (m *model) isSlow() bool { return m.presence.table.DaysPerTurn > 0 }

// sendReply sends an answer, and in a slow duel notes that it has yet to be saved.
func (m *model) sendReply(reply netclient.Reply) {
	if m.isSlow() {
		m.unsaved = append(m.unsaved, reply.ID)
	}
	m.actions.Reply(reply)
}

// trackSaving forgets the unsaved answers that an update settles. A broken connection may have lost the Saved of an
// answer. What the table sends later then shows that the club has the answer, since it sends only what is saved.
func (m *model) trackSaving(update netclient.Update) {
	settle := func(id int) { m.unsaved = slices.DeleteFunc(m.unsaved, func(other int) bool { return other == id }) }
	switch update := update.(type) {
	case netclient.Saved:
		settle(update.ID)
	case netclient.Asked:
		settle(update.Question.ID)
	case netclient.Submitted:
		if views.AwaitsGestures(&m.view, m.view.You) { // Otherwise the unsaved answer is to a later question.
			m.unsaved = nil
		}
	case netclient.Happened:
		switch update.Event.(type) {
		case duel.TurnBegan, duel.Ended:
			m.unsaved = nil
		}
	}
}

// savingText says whether the move of a player who waits in a slow duel is saved. It is empty in any other duel.
func savingText(m *model) string {
	switch {
	case !m.isSlow() || !m.isFighting() || m.mode() != modeWaiting:
		return ""
	case len(m.unsaved) > 0 || m.presence.sitter(m.view.You).Pending:
		return "Your move is not saved yet."
	default:
		return "Your move is saved."
	}
}

// waitingMessage is what the plan bar tells a player who has nothing to answer.
func waitingMessage(gui *widget.GUI, m *model) string {
	saving := savingText(m)
	if saving != "" && (gui.IsPortrait() || m.presence.sitter(m.view.You).Pending) { // The header has the status too.
		return saving
	}
	return strings.TrimSpace(saving + " " + statusText(m) + "…")
}

// canOpenNextDuel reports whether the player may go on to another duel, which he may not in the middle of a live one.
func (m *model) canOpenNextDuel() bool {
	return m.options.Club != nil && m.view.You != duel.Nobody && (m.isSlow() || m.view.Over)
}

// nextDuelButton returns the button that goes to the next duel. It reports false if there is none to go to.
func nextDuelButton(m *model) (widget.Button, bool) {
	if !m.canOpenNextDuel() || m.options.Club.OthersWaiting == 0 {
		return widget.Button{}, false
	}
	club := m.options.Club
	return widget.Button{Label: fmt.Sprintf("Next duel (%d)", club.OthersWaiting), Click: club.OpenNext}, true
}

// onwardButton returns the main button for a player who has moved in a slow duel.
func onwardButton(m *model) widget.Button {
	button, ok := nextDuelButton(m)
	if !ok {
		button = widget.Button{Label: m.leaveLabel("To the hall", "Main menu"), Click: m.actions.Leave}
	}
	button.Ornate = true
	button.TabOrder = tabCommit
	return button
}

// leaveLabel chooses the label of a button that leaves the board, by where that leads.
func (m *model) leaveLabel(toHall, toMenu string) string {
	if m.actions.LeadsToHall != nil && m.actions.LeadsToHall() {
		return toHall
	}
	return toMenu
}

// isClubSpectator reports whether the viewer watches a club's duel, and so has no part in any rematch.
func (m *model) isClubSpectator() bool { return m.options.Club != nil && m.view.You == duel.Nobody }

// clubRematchText says which of a club's two players wants a rematch. It is empty if neither does.
func clubRematchText(m *model) string {
	rival := m.presence.sitter(3 - m.view.You).Name
	switch club := m.options.Club; {
	case club.HasAskedForRematch:
		return "You have asked for a rematch. It begins when " + rival + " accepts."
	case club.RivalWantsRematch:
		return rival + " wants a rematch."
	default:
		return ""
	}
}

// describeClubTerms returns a paragraph on each of the table's terms that only a club has.
func describeClubTerms(table duel.Table) []narrate.Phrase {
	var paragraphs []narrate.Phrase
	if table.Rated {
		paragraphs = append(paragraphs, narrate.Text("This duel is rated, so it has no hints."))
	}
	if table.DaysPerTurn > 0 {
		days := narrate.Count(table.DaysPerTurn, "day")
		text := "This is a slow duel. Each player has " + days + " for a move, and need not stay at the table."
		paragraphs = append(paragraphs, narrate.Text(text))
	}
	return paragraphs
}

// buildClubPlate says that the duel is rated or slow, if it is, and cuts its plate from the left of the area.
func (h *header) buildClubPlate(gui *widget.GUI, area *scene.Rect) {
	table := h.model.presence.table
	var words []string
	if table.Rated {
		words = append(words, "Rated")
	}
	if table.DaysPerTurn > 0 {
		words = append(words, "Slow")
	}
	if words != nil {
		buildHeaderPlate(gui, area, "terms", strings.Join(words, " · "), describeClubTerms(table))
	}
}

// drawPortraitRatedPlate says that the duel is rated, in the place where any other duel may have its Hint button.
func drawPortraitRatedPlate(gui *widget.GUI, place scene.Rect) {
	plate := place.Centre().Around(place.W, 22)
	widget.DrawPlate(gui, plate, gui.Shades.PanelFoot, gui.Shades.Brass)
	gui.Text(plate, "Rated", scene.Regular.At(12), gui.Colours.Text, widget.Centre)
}

// slowClock returns the time that is left in a slow duel, in words or briefly. It asks for a build as time passes.
func slowClock(gui *widget.GUI, deadline time.Time, isBrief bool) narrate.Phrase {
	const day = 24 * time.Hour
	left := max(0, deadline.Sub(gui.Now))
	if left <= time.Hour {
		gui.WakeAt(gui.Now.Add(time.Second))
		return narrate.Phrase{{Text: narrate.FormatTimeLeft(math.Ceil(left.Seconds())) + " left", Style: narrate.Harm}}
	}
	gui.WakeAt(gui.Now.Add(min(time.Minute, left-time.Hour)))
	if !isBrief {
		return narrate.Text(narrate.FormatTimeLeft(left.Seconds()) + " left")
	}
	if left = left.Round(time.Minute); left < day {
		return narrate.Text(fmt.Sprintf("%dh %dm", left/time.Hour, left%time.Hour/time.Minute))
	}
	left = left.Round(time.Hour)
	return narrate.Text(fmt.Sprintf("%dd %dh", left/day, left%day/time.Hour))
}

// plateWordings returns the wordings of the end screen's second plate: a club's ratings, or else the table's score.
func (m *model) plateWordings() []narrate.Phrase {
	switch {
	case m.options.Club != nil:
		return m.options.Club.RatingNews
	case m.showsScore():
		return narrate.Scores(m.presence.table)
	default:
		return nil
	}
}
