// Package plan is the player's turn: what he has picked, what that will lead
// to, and the answers that follow from it. A turn takes one step, so the plan
// answers the referee's later questions itself, and shows only those that it
// could not foresee. Each kind of question has its own file.
package plan

import (
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// A Plan belongs to the owner of a view.
type Plan struct {
	// AskEverything shows even the questions that the plan has settled.
	AskEverything bool

	view *duel.View
	send func(id int, a duel.Answer)
	open []question
	choices
}

type question struct {
	duel.Question
	deadline time.Time
}

// choices is what the player has decided in one set of gestures. What he has not touched gets the usual answer.
type choices struct {
	picked duel.Gestures
	// set holds the hands that he has picked for, and typing the one that the next letter goes to.
	set, typing duel.Hand

	spells   spells.Pair
	release  bool
	bank     *duel.Hand // nil until he chooses, since NoHand is a choice
	extend   duel.Hand
	subjects map[aimKey]duel.ID
	victims  map[orderKey]duel.ID
	charmed  map[duel.ID]duel.Gesture
	hands    map[duel.ID]duel.Hand
	elements map[int]duel.Kind
	// agreed is what was on show when he last committed.
	agreed []duel.Ask
}

// New returns a plan that answers through send.
func New(view *duel.View, send func(id int, a duel.Answer)) *Plan {
	p := &Plan{view: view, send: send}
	p.Reset()
	return p
}

// Reset forgets the choices, for a new set of gestures.
func (p *Plan) Reset() {
	p.choices = choices{
		typing:   duel.Left,
		subjects: map[aimKey]duel.ID{}, victims: map[orderKey]duel.ID{},
		charmed: map[duel.ID]duel.Gesture{}, hands: map[duel.ID]duel.Hand{}, elements: map[int]duel.Kind{},
	}
}

// A form is one kind of question, as the player meets it.
type form interface {
	// prompt says why he is asked.
	prompt() narrate.Phrase
	fields() []Field
	// answer is what the fields say now.
	answer() duel.Answer
	// settled reports whether he has already agreed to that answer.
	settled() bool
}

func (p *Plan) formOf(q duel.Question) form {
	switch ask := q.Ask.(type) {
	case duel.AskCharmedGesture:
		return charmForm{p, ask}
	case duel.AskSpells:
		return spellsForm{p, ask}
	case duel.AskRelease:
		return releaseForm{p, ask}
	case duel.AskBank:
		return bankForm{p, ask, q.Usual}
	case duel.AskExtend:
		return extendForm{p, ask}
	case duel.AskSubjects:
		return subjectsForm{p, ask, q.Usual}
	case duel.AskElement:
		return elementForm{p, q}
	case duel.AskHand:
		return handForm{p, ask}
	case duel.AskVictims:
		return victimsForm{p, ask, q.Usual}
	default:
		return gesturesForm{p}
	}
}

// Ask takes a question, and answers it at once if the plan settles it.
// Insist shows it in any case, as when the plan's own answer was rejected.
func (p *Plan) Ask(q duel.Question, deadline time.Time, insist bool) {
	if _, again := q.Ask.(duel.AskGestures); again {
		p.agreed = nil // he has taken it all back
	}
	if f := p.formOf(q); !insist && !p.AskEverything && f.settled() {
		p.send(q.ID, f.answer())
		return
	}
	p.Withdraw(q.ID)
	p.open = append(p.open, question{q, deadline})
}

// Withdraw drops a question that needs no answer any more.
func (p *Plan) Withdraw(id int) {
	p.open = slices.DeleteFunc(p.open, func(q question) bool { return q.ID == id })
}

// QuestionID returns the ID of the first question on show, or 0 if the player has nothing to do.
func (p *Plan) QuestionID() int {
	if len(p.open) == 0 {
		return 0
	}
	return p.open[0].ID
}

// Prompt says what the player is asked, or returns nil if it is nothing.
func (p *Plan) Prompt() narrate.Phrase {
	if len(p.open) == 0 {
		return nil
	}
	return p.formOf(p.open[0].Question).prompt().Capitalised()
}

// shown returns the open questions, and those that will follow from their answers.
func (p *Plan) shown() []duel.Question {
	var all, later []duel.Question
	for _, q := range p.open {
		all, later = append(all, q.Question), append(later, p.foresee(q.Ask)...)
	}
	return append(all, later...)
}

// Ready reports whether the player may commit.
func (p *Plan) Ready() bool {
	return len(p.open) > 0 && (!p.AwaitsGestures() || p.FilledHands() == duel.BothHands)
}

// Commit answers every open question from the plan, and takes all that is on show as agreed.
func (p *Plan) Commit() {
	for _, q := range p.shown() {
		p.agreed = append(p.agreed, q.Ask)
		if f, ok := p.formOf(q).(victimsForm); ok {
			f.remember()
		}
	}
	for _, q := range p.open {
		p.send(q.ID, p.formOf(q.Question).answer())
	}
	p.open = nil
}

// agreedTo reports whether the player has committed with a question of that kind on show that matches.
func agreedTo[A duel.Ask](p *Plan, matches func(A) bool) bool {
	return slices.ContainsFunc(p.agreed, func(ask duel.Ask) bool {
		same, ok := ask.(A)
		return ok && matches(same)
	})
}

// Deadline returns when time runs out for the questions on show, or zero if it does not.
func (p *Plan) Deadline() time.Time {
	if len(p.open) == 0 {
		return time.Time{}
	}
	return p.open[0].deadline
}

// Tick sends whatever is planned just before time runs out, and reports whether it did.
// A surrender needs confirming, so the clock never sends one.
func (p *Plan) Tick(now time.Time) bool {
	if p.Deadline().IsZero() {
		return false
	}
	margin := time.Duration(min(0.6, p.open[0].Seconds/4) * float64(time.Second))
	if now.Before(p.Deadline().Add(-margin)) {
		return false
	}
	for hand := duel.Right; hand >= duel.Left && p.Surrenders(); hand-- {
		if p.picked.Of(hand) == duel.Palm {
			p.picked = p.picked.With(hand, duel.Nothing)
		}
	}
	p.Commit()
	return true
}

func (p *Plan) teller() narrate.Narrator { return narrate.Narrator{View: p.view} }

func (p *Plan) me() *duel.Being { return p.view.Being(p.view.You) }

func (p *Plan) under(s duel.Spell) bool { return p.me().Under(s, p.view.Now().Turn) }
