package advice

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/plans"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// A linePlayer answers the referee's questions from a line, and rolls its dice.
type linePlayer struct {
	line Line
	game *rules.Game
	// played counts the moves that each wizard has made.
	played [duel.MaxWizards + 1]int
	// current holds each wizard's move in the current set of gestures.
	current [duel.MaxWizards + 1]Move
	// hasBegun says whose move in the current set has been put in current.
	hasBegun [duel.MaxWizards + 1]bool
}

func newLinePlayer(line Line) *linePlayer {
	p := &linePlayer{line: line, game: line.newGame()}
	p.game.LogEvents()
	p.game.SetDice(p)
	if line.InMidSet {
		p.played[line.View.You] = 1
	}
	return p
}

// play has the referee play the whole line.
func (l Line) play() outcome {
	result, _ := l.playUntil(func(rules.Prompt) bool { return false })
	return result
}

// playUntilOrders is [Line.playUntil] for the question that asks the viewer for his monsters' victims.
func (l Line) playUntilOrders() (outcome, *duel.Question) {
	return l.playUntil(func(p rules.Prompt) bool { return p.Wizard == l.View.You && p.IsForVictims() })
}

// playUntil has the referee play the line until it opens a prompt that isWanted accepts, and returns that prompt's
// question. The question is nil if the line ends first.
func (l Line) playUntil(isWanted func(rules.Prompt) bool) (outcome, *duel.Question) {
	p := newLinePlayer(l)
	for {
		p.game.Advance()
		for len(p.game.OpenPrompts()) > 0 {
			prompt := p.game.OpenPrompts()[0]
			question := p.game.Question(prompt)
			if isWanted(prompt) {
				return newOutcome(l, p.game), &question
			}
			if err := p.game.Answer(prompt, p.answer(prompt.Wizard, question)); err != nil {
				p.game.Pass(prompt)
			}
		}
		if !p.game.BetweenSets() {
			continue
		}
		if p.isFinished() {
			p.game.Advance() // The outcome's view is then ready for the next set.
			return newOutcome(l, p.game), nil
		}
		clear(p.current[:])
		clear(p.hasBegun[:])
	}
}

// isFinished reports whether the line is over, at the end of a set of gestures.
func (p *linePlayer) isFinished() bool {
	if _, phase := p.game.Turn(); p.game.Rules().HoldsSpellsIn(phase) {
		return false
	}
	for wizard, moves := range p.line.Moves {
		if p.played[wizard] < len(moves) && p.game.Being(wizard).State() == duel.Alive {
			return p.game.Over()
		}
	}
	return true
}

// answer returns the line's answer to a question.
func (p *linePlayer) answer(wizard duel.ID, q duel.Question) duel.Answer {
	move := p.current[wizard]
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		if ask.Orders != nil {
			return p.answerWithOrders(wizard, ask.Orders)
		}
		return duel.Answer{Gestures: p.beginMove(wizard).Gestures}
	case duel.AskCharmedGesture:
		if gesture, isPicked := move.Charmed[ask.Subject]; isPicked {
			return duel.Answer{Gesture: gesture}
		}
		return duel.Answer{Gesture: p.current[ask.Subject].Gestures.Of(ask.Hand)}
	case duel.AskSpells:
		return duel.Answer{Spells: spells.OfferIn(ask).Fill(move.pair())}
	case duel.AskRelease:
		isReleased := func(aimed spells.AimedSpell) bool { return aimed.Hand == duel.NoHand }
		return duel.Answer{Release: slices.ContainsFunc(move.Spells, isReleased)}
	case duel.AskBank:
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if spell := ask.Spells.Of(hand); spell != duel.NoSpell && spell != move.pair().Of(hand) {
				return duel.Answer{Hand: hand}
			}
		}
	case duel.AskSubjects:
		return duel.Answer{Targets: subjectsOf(move, ask.Aims, q.Usual.Targets)}
	case duel.AskHand:
		if hand := p.line.firstMove(wizard).BoundHand; hand != duel.NoHand {
			return duel.Answer{Hand: hand}
		}
	case duel.AskVictims:
		return p.victims(wizard, q)
	}
	return q.Usual
}

// beginMove makes a wizard's next move his current one, unless that has been done in this set, and returns it.
func (p *linePlayer) beginMove(wizard duel.ID) Move {
	if moves := p.line.Moves[wizard]; !p.hasBegun[wizard] && p.played[wizard] < len(moves) {
		p.current[wizard] = moves[p.played[wizard]]
		p.played[wizard]++
	}
	p.hasBegun[wizard] = true
	return p.current[wizard]
}

// subjectsOf returns the subject that a move gives to each aim.
func subjectsOf(move Move, aims []duel.Aim, usual []duel.ID) []duel.ID {
	subjects := slices.Clone(usual)
	for i, aim := range aims {
		subject := duel.Nobody
		for _, aimed := range move.Spells {
			if aimed.Spell == aim.Spell && aimed.Hand == aim.Hand {
				subject = aimed.Subject
			}
		}
		if slices.Contains(aim.Legal, subject) {
			subjects[i] = subject
		}
	}
	return subjects
}

// victims returns a master's answer to a question for his monsters' victims.
func (p *linePlayer) victims(master duel.ID, q duel.Question) duel.Answer {
	viewer := p.line.View.You
	q.Usual.Targets = slices.Clone(q.Usual.Targets)
	for i, usual := range q.Usual.Targets {
		switch {
		case !p.game.AreAllies(master, viewer):
			q.Usual.Targets[i] = viewer
		case master != viewer || usual == viewer:
			q.Usual.Targets[i] = duel.Nobody
		}
	}
	answer, _ := plans.Answer(duel.Plan{Victims: p.line.firstMove(master).Victims, UsualVictims: true}, q)
	return answer
}

// Gesture implements [rules.Dice]. It forces on a hand the gesture that was picked for it. If Confusion can force
// neither pick, it has an idle hand clap by itself, which counts for nothing.
func (p *linePlayer) Gesture(wizard duel.ID, _ duel.Hand, _ duel.Gesture) (duel.Hand, duel.Gesture) {
	picked := p.current[wizard].Gestures
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if slices.Contains(p.game.Rules().ConfusedGestures(), picked.Of(hand)) {
			return hand, picked.Of(hand)
		}
	}
	if picked.Left == duel.Knife {
		return duel.Right, duel.Clap
	}
	return duel.Left, duel.Clap
}

// Victim implements [rules.Dice].
func (p *linePlayer) Victim(_ duel.ID, legal []duel.ID, _ duel.ID) duel.ID {
	if slices.Contains(legal, p.line.View.You) {
		return p.line.View.You
	}
	return legal[0]
}
