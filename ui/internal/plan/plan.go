// Package plan holds the turn that the player is putting together: what he has
// picked, what that will lead to, and the answers that follow from it.
//
// The referee asks several questions in a turn, one after another, but the player
// should have to commit only once. So a [Plan] foresees the later questions (foresee.go),
// shows them all together as [Field] values, and sends the decisions with the gestures, as a [duel.Plan].
// If the server asks those questions all the same, as an older one does, the Plan answers them itself.
// It troubles the player again only with a question that it could not foresee.
//
// Under rules that take all orders at once there is only one question, and its fields are the orders.
//
// Each kind of question has a form, in a form_*.go file of its own.
package plan

import (
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/plans"
	"spellcast/internal/game/spells"
	"spellcast/netclient"
)

// A Plan is the planned turn of the player to whom a view belongs.
type Plan struct {
	// AskEverything makes the plan show every question, even one whose answer the player has already agreed to.
	AskEverything bool

	player player
	// send passes an answer to the referee.
	send func(netclient.Reply)
	// open holds the questions that have arrived and are waiting for the player, oldest first.
	open []openQuestion
	choices
}

// An openQuestion is a question that the referee has asked, and that the player has yet to answer.
type openQuestion struct {
	duel.Question
	// deadline is when time runs out, or zero if there is no clock.
	deadline time.Time
}

// choices is what the player has decided in one set of gestures. Anything that he has not set gets the usual answer.
type choices struct {
	picked duel.Gestures
	// pickedHands is the hand or hands that the player has picked a gesture for.
	pickedHands duel.Hand
	// nextHand is the hand that the next typed letter goes to.
	nextHand duel.Hand

	// wantedSpells is the spell that the player wants from each hand, or NoSpell.
	wantedSpells spells.Pair
	// release says that the player wants to release his banked spell.
	release bool
	// bankedHand is the hand whose spell Delayed Effect is to take. It is nil until the player
	// chooses, since NoHand is a choice too.
	bankedHand *duel.Hand
	// extendedHand is the hand whose spell Permanency is to take, or NoHand until the player chooses.
	extendedHand duel.Hand

	subjects map[aimKey]duel.Target
	victims  map[orderKey]duel.Target
	// charmedGestures holds the gesture for each wizard whom the player has charmed.
	charmedGestures map[duel.ID]duel.Gesture
	// namedHands holds the hand to bind for each subject of the player's Paralysis or Charm Person.
	namedHands map[duel.ID]duel.Hand
	// proposedHands caches the hand that is proposed for each of those subjects.
	proposedHands map[duel.ID]duel.Hand
	// elements holds the kind of elemental to summon, by the ID of the question.
	elements map[int]duel.Kind

	// committed holds the answers to the questions, asked or foreseen, that were on show when the player committed.
	committed duel.Plan
}

// New returns an empty plan for the owner of a view. The plan answers a question by calling send.
func New(view *duel.View, send func(netclient.Reply)) *Plan {
	p := &Plan{player: player{view: view}, send: send}
	p.Reset()
	return p
}

// Reset forgets the player's choices, ready for a new set of gestures.
func (p *Plan) Reset() {
	p.choices = choices{
		nextHand:        duel.Left,
		subjects:        map[aimKey]duel.Target{},
		victims:         map[orderKey]duel.Target{},
		charmedGestures: map[duel.ID]duel.Gesture{},
		namedHands:      map[duel.ID]duel.Hand{},
		proposedHands:   map[duel.ID]duel.Hand{},
		elements:        map[int]duel.Kind{},
	}
}

// IsBegun reports whether a hand has its gesture, or the player has made any of the choices that need no gesture.
func (p *Plan) IsBegun() bool {
	return p.FilledHands() != duel.NoHand || p.release || len(p.victims)+len(p.namedHands)+len(p.charmedGestures) > 0
}

// Ask gives the plan a question from the referee. If the player has already agreed to the answer, Ask sends
// it at once; otherwise the question goes on show. Setting alwaysShow shows the question in any case, which
// is needed after the referee has rejected the plan's own answer.
func (p *Plan) Ask(q duel.Question, deadline time.Time, alwaysShow bool) {
	if _, isGestures := q.Ask.(duel.AskGestures); isGestures {
		p.committed = duel.Plan{} // If the player had committed, he has taken his turn back.
	}
	if answer, isSettled := p.settledAnswer(q); isSettled && !alwaysShow && !p.AskEverything {
		p.send(netclient.Reply{ID: q.ID, Answer: answer})
		return
	}
	p.Withdraw(q.ID)
	p.open = append(p.open, openQuestion{Question: q, deadline: deadline})
}

// settledAnswer returns the answer to a question that the player need not see. It reports false for any other.
func (p *Plan) settledAnswer(q duel.Question) (duel.Answer, bool) {
	if f, ok := newForm(p, q).(victimsForm); ok && f.isRoutine() {
		return f.answer(), true
	}
	return plans.Answer(p.committed, q)
}

// Withdraw drops a question that no longer needs an answer.
func (p *Plan) Withdraw(id int) {
	p.open = slices.DeleteFunc(p.open, func(q openQuestion) bool { return q.ID == id })
}

// QuestionID returns the ID of the first open question, or 0 if the player has nothing to answer.
func (p *Plan) QuestionID() int {
	if len(p.open) == 0 {
		return 0
	}
	return p.open[0].ID
}

// Instruction returns a sentence that tells the player what he is asked, or nil if no question is open.
func (p *Plan) Instruction() narrate.Phrase {
	if len(p.open) == 0 {
		return nil
	}
	return newForm(p, p.open[0].Question).instruction().Capitalised()
}

// shownQuestions returns the open questions, followed by those that their planned answers will lead to.
func (p *Plan) shownQuestions() []duel.Question {
	var open, foreseen []duel.Question
	for _, q := range p.open {
		open = append(open, q.Question)
		foreseen = append(foreseen, foresee(p, q.Ask)...)
	}
	return append(open, foreseen...)
}

// CanCommit reports whether the player may commit: a question is open, and no hand is waiting for a gesture.
func (p *Plan) CanCommit() bool {
	return len(p.open) > 0 && (!p.AwaitsGestures() || p.FilledHands() == duel.BothHands)
}

// Commit answers every open question as planned, and sends the foreseen answers on show as the player's plan.
func (p *Plan) Commit() { p.commit(false) }

// Answer returns what Commit would send in answer to the question for the player's gestures. Under rules that take all
// orders at once, it holds his orders too. It is the zero Answer unless gestures are awaited.
func (p *Plan) Answer() duel.Answer {
	for _, q := range p.open {
		if _, isGestures := q.Ask.(duel.AskGestures); isGestures {
			return newForm(p, q.Question).answer()
		}
	}
	return duel.Answer{}
}

// Draft returns the plan that Commit would send.
func (p *Plan) Draft() duel.Plan {
	draft := p.committed
	for _, q := range p.shownQuestions() {
		newForm(p, q).addTo(&draft)
	}
	// With one enemy, a monster that is summoned in this turn has only one victim worth choosing.
	draft.UsualVictims = !p.player.hasSeveralEnemies()
	return draft
}

// commit is Commit, for a player who may have run out of time.
func (p *Plan) commit(late bool) {
	p.committed = p.Draft()
	p.chooseVictims(p.committed.Victims)

	for i, q := range p.open {
		reply := netclient.Reply{ID: q.ID, Answer: newForm(p, q.Question).answer()}
		if i == 0 {
			reply.Late = late
		}
		if i == 0 && !p.AskEverything && !p.TakesOrders() {
			reply.Plan = new(p.committed)
		}
		p.send(reply)
	}
	p.open = nil
}

// Deadline returns when time runs out for the open questions, or zero if there is no clock.
func (p *Plan) Deadline() time.Time {
	if len(p.open) == 0 {
		return time.Time{}
	}
	return p.open[0].deadline
}

// Tick commits this long before the deadline, so that the answer reaches the server in time.
const (
	maxMarginSeconds = 0.6
	maxMarginShare   = 0.25 // of the time allowed for the question
)

// Tick commits whatever is planned if time is about to run out, and reports whether it did.
// A surrender needs the player's confirmation, so Tick first drops a picked palm that would make one.
func (p *Plan) Tick(now time.Time) bool {
	deadline := p.Deadline()
	if deadline.IsZero() {
		return false
	}
	marginSeconds := min(maxMarginSeconds, p.open[0].Seconds*maxMarginShare)
	if now.Before(deadline.Add(-time.Duration(marginSeconds * float64(time.Second)))) {
		return false
	}
	for _, hand := range []duel.Hand{duel.Right, duel.Left} {
		if p.WouldSurrender() && p.picked.Of(hand) == duel.Palm {
			p.picked = p.picked.With(hand, duel.Nothing)
		}
	}
	p.commit(true)
	return true
}
