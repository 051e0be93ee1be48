package server

// This file passes what happens at a club's table on to the club, to be stored.

import (
	"fmt"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/wire"
)

// ClubDuels stores a club's duels. Its methods are safe for concurrent use. They are called while a table is locked, so
// they must not call the server.
type ClubDuels interface {
	// Load returns a duel, or a [wire.Refused].
	Load(id int) (ClubDuel, error)
	// Save returns once the progress is synced to the disk. If it fails, the progress is discarded.
	Save(DuelProgress) error
	// Queue stores the progress soon, however many attempts that takes. It returns the error of the latest attempt.
	Queue(DuelProgress) error
	// Flush returns once all that has been queued is synced to the disk, or else with an error.
	Flush() error
	// Abandon ends a running duel with no result.
	Abandon(id int) error
	// Now returns the time by the club's clock, which stands still while the club is down.
	Now() time.Time
}

// DuelProgress is what has happened in a club's duel since its previous DuelProgress.
type DuelProgress struct {
	Duel    int
	Players [2]int64
	IsSlow  bool
	// Inputs follow the first Position inputs of the duel.
	Position int
	Inputs   []record.Input
	// Chat holds the players' new lines.
	Chat []duel.Chat
	// Status is nil if it need not be stored again.
	Status *DuelStatus
	// Result is nil unless the inputs end the duel.
	Result *DuelResult
}

// A DuelStatus says how far a club's duel has come.
type DuelStatus struct {
	Turn int
	// ToMove says which of the wizards have an open question.
	ToMove   [2]bool
	Deadline time.Time
}

// A DuelResult says how a club's duel has ended.
type DuelResult struct {
	// Winner is Nobody for a draw.
	Winner duel.ID
	// HaveBothMoved is false if [match.Match.HasMoved] is for either player.
	HaveBothMoved bool
}

// clubState is the part of a table that only a club's table has. The table's mutex guards it.
type clubState struct {
	duels    ClubDuels
	players  [2]int64
	terms    clubwire.Terms
	moveTime time.Duration
	deadline time.Time
	// timedQuestions holds the questions that were open when the deadline was last set or kept.
	timedQuestions []questionKey

	// savedInputs counts the inputs that the club has been given, and savedChatTime is the Time of its latest line.
	savedInputs   int
	savedChatTime int64
	// loadedChatTime is the Time of the latest line that was stored when the table was made.
	loadedChatTime int64
	// hasQueued is true if the club may not yet have written all that it has been given.
	hasQueued bool

	clubEdit
}

// A clubEdit holds what the current update has done at a club's table, until that has been saved.
type clubEdit struct {
	inputs []record.Input
	// sender is the client whose message is being handled, or nil. If that is an accepted answer, answerID is its ID.
	sender   *client
	answerID int
	// expired holds the questions of a slow duel that got their usual answers because its deadline had passed.
	expired []questionKey
	// notices holds what the table of a slow duel is to be told.
	notices           []string
	mustRenewDeadline bool
}

// adoptClubDuel makes a stored duel the table's own.
func (t *table) adoptClubDuel(stored ClubDuel) {
	club := t.club
	t.match = stored.Match
	t.match.ObserveInputs(func(input record.Input) { club.inputs = append(club.inputs, input) })
	club.players = stored.Players
	club.terms = stored.Terms
	club.moveTime = stored.MoveTime
	club.deadline = stored.Deadline
	club.savedInputs = stored.Inputs
	club.noteTimedQuestions(t)
}

func (c *clubState) noteTimedQuestions(t *table) {
	c.timedQuestions = c.timedQuestions[:0]
	for _, q := range t.match.OpenQuestions() {
		c.timedQuestions = append(c.timedQuestions, questionKey{wizard: q.Wizard, id: q.ID})
	}
}

// saveToClub gives the club what the current update has done. A slow duel waits for the disk, and so does a result.
func (t *table) saveToClub() {
	club := t.club
	edit := club.clubEdit
	club.clubEdit = clubEdit{}
	if len(edit.inputs) == 0 && !edit.mustRenewDeadline && t.chat.lastTime == club.savedChatTime {
		return
	}
	progress := t.takeProgress(edit)
	if t.isSlow() {
		t.saveSlowDuel(progress, edit)
		return
	}
	club.hasQueued = true
	err := club.duels.Queue(progress)
	if progress.Result != nil {
		t.waitForClubSave()
	} else {
		t.warnOfClubSave(err)
	}
}

// takeProgress returns what the club has yet to be given, and counts it as given. It renews the deadline once every
// question that the deadline was for has been answered, so that taking gestures back gains no time.
func (t *table) takeProgress(edit clubEdit) DuelProgress {
	club := t.club
	progress := DuelProgress{
		Duel:     t.id,
		Players:  club.players,
		IsSlow:   t.isSlow(),
		Position: club.savedInputs,
		Inputs:   edit.inputs,
	}
	club.savedInputs += len(edit.inputs)
	for _, line := range t.chat.public {
		if line.Time > club.savedChatTime && line.Wizard != duel.Nobody {
			progress.Chat = append(progress.Chat, line)
		}
	}
	club.savedChatTime = t.chat.lastTime
	if len(edit.inputs) == 0 && !edit.mustRenewDeadline {
		return progress
	}

	isStillOpen := func(key questionKey) bool { return t.match.IsOpen(key.wizard, key.id) }
	isNewMove := edit.mustRenewDeadline || !slices.ContainsFunc(club.timedQuestions, isStillOpen)
	if isNewMove {
		club.deadline = club.duels.Now().Add(club.moveTime)
	}
	club.noteTimedQuestions(t)
	if isNewMove || t.isSlow() {
		progress.Status = &DuelStatus{Turn: t.match.Turn(), Deadline: club.deadline}
		for _, q := range t.match.OpenQuestions() {
			progress.Status.ToMove[q.Wizard-1] = true
		}
	}
	if t.match.Over() {
		progress.Result = &DuelResult{HaveBothMoved: t.match.HasMoved(1) && t.match.HasMoved(2)}
		if winners := t.match.Winners(); len(winners) > 0 {
			progress.Result.Winner = winners[0]
		}
	}
	return progress
}

// saveSlowDuel saves a slow duel and acknowledges the answer, or else takes the duel back to what the club has stored.
func (t *table) saveSlowDuel(progress DuelProgress, edit clubEdit) {
	if err := t.club.duels.Save(progress); err != nil {
		t.rollBackSlowDuel(edit)
		return
	}
	if edit.answerID != 0 {
		edit.sender.send(wire.Saved{ID: edit.answerID})
	}
	for _, key := range edit.expired {
		if c := t.seating.seats[key.wizard-1].client; c != nil {
			c.send(wire.Expired{ID: key.id})
		}
	}
	for _, text := range edit.notices {
		t.seating.broadcast(wire.Notice{Text: text})
	}
}

// rollBackSlowDuel undoes an update that could not be saved, and tells its sender so.
func (t *table) rollBackSlowDuel(edit clubEdit) {
	switch {
	case edit.answerID != 0:
		reason := "your move was not saved, as " + errCannotSave.Error()
		edit.sender.send(wire.Rejected{ID: edit.answerID, Reason: reason})
	case edit.sender != nil:
		edit.sender.send(wire.Notice{Text: "That was not saved: " + errCannotSave.Error() + "."})
	}
	stored, err := t.club.duels.Load(t.id)
	if err != nil {
		t.stopAndHangUp()
		return
	}
	t.adoptClubDuel(stored)
}

// waitForClubSave waits until the club has written all that it has been given, and reports whether it has.
// If not, the server's backlog comes back to the table later.
func (t *table) waitForClubSave() bool {
	if !t.club.hasQueued {
		return true
	}
	err := t.club.duels.Flush()
	t.warnOfClubSave(err)
	t.club.hasQueued = err != nil
	if err != nil {
		t.server.backlog.Add(fmt.Sprint("duel ", t.id), t.retryClubSave)
	}
	return err == nil
}

// retryClubSave is a club table's write in the backlog. It must be called outside update.
func (t *table) retryClubSave() error {
	if err := t.club.duels.Flush(); err != nil {
		return err
	}
	t.update(func() { t.waitForClubSave() })
	return nil
}

// warnOfClubSave tells the table when saving first fails, and again when it has recovered.
func (t *table) warnOfClubSave(err error) {
	if err != nil {
		err = errCannotSave
	}
	t.warnOfSave(err)
}
