package rules

import (
	"errors"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A topic is a kind of question.
type topic uint8

const (
	topicGestures       topic = iota // step 1: a wizard's own gestures
	topicCharmedGesture              // step 1: the gesture of a hand that he has charmed
	topicChoice                      // step 2: one of the decisions of a spells.Decider
	topicElement                     // step 5: whether an elemental is fire or ice
	topicHand                        // step 7: which hand Charm Person or Paralysis binds
	topicVictims                     // step 9: whom his monsters attack
)

// A Prompt identifies an open question. Unlike the [duel.Question] that [Game.Question] builds
// from it, a Prompt does not list the legal answers, and so costs no allocation.
//
// The step that opens a prompt first writes the usual answer into the game's state. So answering
// only has to overwrite that, and passing has nothing to write.
type Prompt struct {
	// Wizard is the wizard who must answer.
	Wizard duel.ID
	topic  topic
	// decision says what is asked, for topicChoice.
	decision spells.Decision
	// index says what the question is about. For topicCharmedGesture it is the charmed wizard's
	// index in the roster, and for topicElement and topicHand it is an index into Game.casts.
	index int
}

// IsForGestures reports whether the prompt belongs to step 1, whose answers can be taken back.
func (p Prompt) IsForGestures() bool {
	return p.topic == topicGestures || p.topic == topicCharmedGesture
}

// IsForChoice reports whether the prompt belongs to step 2, in which a wizard chooses and aims his spells.
func (p Prompt) IsForChoice() bool { return p.topic == topicChoice }

// Charmed returns the wizard whose charmed hand the prompt asks about, or Nobody for any other prompt.
func (p Prompt) Charmed() duel.ID {
	if p.topic != topicCharmedGesture {
		return duel.Nobody
	}
	return duel.ID(p.index + 1)
}

// A promptList holds the open prompts, in the order in which they were opened.
type promptList []Prompt

func (list *promptList) add(p Prompt) { *list = append(*list, p) }

func (list *promptList) has(p Prompt) bool { return slices.Contains(*list, p) }

// remove closes a prompt, and reports whether it was open.
func (list *promptList) remove(p Prompt) bool {
	i := slices.Index(*list, p)
	if i < 0 {
		return false
	}
	*list = slices.Delete(*list, i, i+1)
	return true
}

// pop closes the newest prompt and returns it. The list must not be empty.
func (list *promptList) pop() Prompt {
	last := len(*list) - 1
	p := (*list)[last]
	*list = (*list)[:last]
	return p
}

// OpenPrompts returns the open questions. The slice is valid until the game next changes.
func (g *Game) OpenPrompts() []Prompt { return g.prompts }

// AwaitsGestures reports whether any wizard has yet to answer a question of step 1.
func (g *Game) AwaitsGestures() bool { return slices.ContainsFunc(g.prompts, Prompt.IsForGestures) }

// TakeBack discards a wizard's answers in step 1, and opens his questions again.
// It does nothing once every wizard has answered.
func (g *Game) TakeBack(wizard duel.ID) {
	if g.AwaitsGestures() {
		g.variant.promptGestures(g, only(wizard))
	}
}

// Question returns the question that an open prompt stands for. The caller sets its ID and Seconds.
func (g *Game) Question(p Prompt) duel.Question {
	switch p.topic {
	case topicGestures:
		return duel.Question{Ask: duel.AskGestures{Orders: orderChoices(g, p.Wizard)}}
	case topicCharmedGesture:
		charmed := &g.roster.beings[p.index]
		charm := charmed.activeMindSpell(g.now)
		return duel.Question{Ask: duel.AskCharmedGesture{Subject: charmed.id, Hand: charm.hand}}
	case topicChoice:
		return g.roster.wizard(p.Wizard).move.choice.Question(p.decision, &g.roster, p.Wizard)
	case topicElement:
		return duel.Question{Ask: duel.AskElement{}, Usual: duel.Answer{Element: g.casts[p.index].element}}
	case topicHand:
		c := &g.casts[p.index]
		ask := duel.AskHand{Spell: c.spell, Subject: c.subject}
		return duel.Question{Ask: ask, Usual: duel.Answer{Hand: c.boundHand}}
	default:
		return victimsQuestion(g, p.Wizard)
	}
}

// Check returns the reason why an answer to an open prompt is illegal, or nil if it is legal.
func (g *Game) Check(p Prompt, a duel.Answer) error {
	if p.IsForVictims() {
		return checkVictims(g, p.Wizard, a)
	}
	return g.Question(p).Ask.Check(a)
}

// Answer closes an open question with an answer. If the answer is illegal, Answer
// returns the reason and the question stays open.
func (g *Game) Answer(p Prompt, a duel.Answer) error {
	if !g.prompts.has(p) {
		return errors.New("that question is not open")
	}
	if err := g.Check(p, a); err != nil {
		return err
	}
	g.AnswerUnchecked(p, a)
	return nil
}

// AnswerUnchecked is [Game.Answer] for a search, which knows that the question is open and the answer legal.
func (g *Game) AnswerUnchecked(p Prompt, a duel.Answer) {
	switch p.topic {
	case topicGestures:
		g.roster.wizard(p.Wizard).move.gestures = a.Gestures
		recordOrders(g, p.Wizard, a.Orders)
	case topicCharmedGesture:
		g.roster.beings[p.index].activeMindSpell(g.now).gesture = a.Gesture
	case topicChoice:
		recordDecision(g, p.Wizard, p.decision, a)
	case topicElement:
		g.casts[p.index].element = a.Element
	case topicHand:
		g.casts[p.index].boundHand = a.Hand
	case topicVictims:
		recordVictims(g, p.Wizard, a.Targets)
	}
	g.Pass(p)
}

// Pass closes a question with its usual answer. It does nothing if the question is not open.
func (g *Game) Pass(p Prompt) {
	wasOpen := g.prompts.remove(p)
	if wasOpen {
		g.promptAfter(p)
	}
}

// promptAfter opens the question, if any, that follows from one which has just been closed.
func (g *Game) promptAfter(closed Prompt) {
	if closed.topic == topicChoice && closed.decision != spells.DecideSubjects {
		promptDecision(g, closed.Wizard, closed.decision+1)
	}
}

// passForForfeited gives the usual answer to every question for a wizard who has forfeited,
// including the questions that those answers lead to.
func (g *Game) passForForfeited() {
	for i := 0; i < len(g.prompts); {
		if p := g.prompts[i]; g.Forfeited(p.Wizard) {
			g.Pass(p)
		} else {
			i++
		}
	}
}
