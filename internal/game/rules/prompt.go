package rules

import (
	"errors"
	"slices"

	"spellcast/duel"
)

// A topic is a kind of question.
type topic uint8

// The topics. Those from onSpells to onSubjects are asked of a wizard in that order.
const (
	onGestures topic = iota
	onCharmedGesture
	onSpells
	onRelease
	onBank
	onExtend
	onSubjects
	onElement
	onHand
	onVictims
)

// A Prompt stands for an open question. It costs nothing to make, where the
// [duel.Question] that spells it out lists every legal answer.
//
// Whatever opens a prompt first writes the usual answer into the state, so
// that an answer only has to overwrite it.
type Prompt struct {
	// Wizard is the one who must answer.
	Wizard duel.ID
	topic  topic
	// about is the charmed wizard's ID, or an index into the casts.
	about int
}

// IsForGestures reports whether the prompt is of the first step of a turn, which can be taken back.
func (p Prompt) IsForGestures() bool { return p.topic <= onCharmedGesture }

// OpenPrompts returns the open questions. The slice is good until the game next changes.
func (g *Game) OpenPrompts() []Prompt { return g.open }

func (g *Game) prompt(wizard duel.ID, topic topic, about int) {
	g.open = append(g.open, Prompt{wizard, topic, about})
}

// Question spells out an open prompt. Numbering it and timing it are left to the caller.
func (g *Game) Question(p Prompt) duel.Question {
	var q duel.Question
	switch p.topic {
	case onGestures:
		q.Ask = duel.AskGestures{}
	case onCharmedGesture:
		victim := g.being(duel.ID(p.about))
		q.Ask = duel.AskCharmedGesture{Subject: victim.id, Hand: g.binding(victim).hand}
	case onElement:
		q.Ask, q.Usual.Element = duel.AskElement{}, g.casts[p.about].element
	case onHand:
		c := &g.casts[p.about]
		q.Ask, q.Usual.Hand = duel.AskHand{Spell: c.spell, Subject: c.subject}, c.binds
	case onVictims:
		q.Ask, q.Usual.Targets = g.victimsQuestion(p.Wizard)
	default:
		q.Ask, q.Usual = g.choiceQuestion(p)
	}
	return q
}

// Answer closes an open question. An illegal answer is refused with the
// reason, and the question stays open.
func (g *Game) Answer(p Prompt, a duel.Answer) error {
	if !slices.Contains(g.open, p) {
		return errors.New("that question is not open")
	}
	if err := g.Question(p).Ask.Check(a); err != nil {
		return err
	}
	switch p.topic {
	case onGestures:
		g.wizard(p.Wizard).choice.gestures = a.Gestures
	case onCharmedGesture:
		g.binding(g.being(duel.ID(p.about))).gesture = a.Gesture
	case onElement:
		g.casts[p.about].element = a.Element
	case onHand:
		g.casts[p.about].binds = a.Hand
	case onVictims:
		g.orderMonsters(p.Wizard, a.Targets)
	default:
		g.choose(p, a)
	}
	g.Pass(p)
	return nil
}

// Pass closes a question with its usual answer. It does nothing if the question is not open.
func (g *Game) Pass(p Prompt) {
	i := slices.Index(g.open, p)
	if i < 0 {
		return
	}
	g.open = slices.Delete(g.open, i, i+1)
	g.followUp(p)
}

// followUp opens the question of step 2 that comes after one that has been closed.
func (g *Game) followUp(p Prompt) {
	if p.topic >= onSpells && p.topic < onSubjects {
		g.askChoice(p.Wizard, p.topic+1)
	}
}

func (g *Game) passForForfeited() {
	for i := 0; g.forfeited != 0 && i < len(g.open); {
		if p := g.open[i]; g.Forfeited(p.Wizard) {
			g.Pass(p)
		} else {
			i++
		}
	}
}
