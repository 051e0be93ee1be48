package advice

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

const (
	// maxPursuitSteps is the most gestures that an enemy's spell may still need for a reason to mention it.
	maxPursuitSteps = 3
	// minPursuitProgress is how many gestures of a spell that cannot land yet an enemy must have made.
	minPursuitProgress = 2
)

// A pursuit is one way in which an enemy can cast a spell soon.
type pursuit struct {
	wizard duel.ID
	// Prospect has no steps if the spell is banked, or is held from the haste turn.
	hands.Prospect
	// hand is the hand that makes the steps, or NoHand if there are none.
	hand duel.Hand
	// secrets is what must be true of the wizard for the spell to be within his reach.
	secrets rules.Secrets
	// landsNow says that the spell can land together with those of the viewer's coming move.
	landsNow bool
}

// quietLine returns the line from a view in which nobody casts anything, but for the viewer's own held spells.
func quietLine(view *duel.View, inMidSet bool) Line {
	secrets := rules.KnownSecrets(view)
	for i := range secrets {
		if inMidSet || duel.ID(i+1) != view.You {
			secrets[i].Held = spells.Pair{}
		}
	}
	return Line{View: view, Secrets: secrets, InMidSet: inMidSet}
}

// enemyWizards returns the viewer's living enemies, without their monsters.
func enemyWizards(view *duel.View) []duel.ID {
	return slices.DeleteFunc(spells.Enemies(spells.RosterOf(view), view.You), func(id duel.ID) bool {
		return !id.IsWizard()
	})
}

// pursuitsOf returns the spells that a wizard can land now, and those that he is well on his way to.
func pursuitsOf(quiet Line, wizard duel.ID) []pursuit {
	view := quiet.View
	state := rulesets.HandState(view, wizard)
	setsBeforeLanding := setsBeforeLanding(view, wizard)
	var pursuits []pursuit
	for hand := duel.Left; hand <= duel.Right; hand++ {
		for spell := range rulesets.Of(view).Spells().All {
			prospect, isPossible := state.Progress(hand, spell)
			steps := len(prospect.Needs())
			landsNow := steps <= setsBeforeLanding
			isUnderWay := prospect.Made >= minPursuitProgress && steps <= maxPursuitSteps
			if !isPossible || !landsNow && !isUnderWay {
				continue
			}
			p := pursuit{wizard: wizard, Prospect: prospect, hand: hand, landsNow: landsNow}
			p.secrets = supposedSecrets(quiet, p)
			for _, bound := range possibleBoundHands(state.Next()) {
				p.secrets.BoundHand = bound
				pursuits = append(pursuits, p)
			}
		}
	}
	if quiet.InMidSet {
		return pursuits
	}
	return append(pursuits, delayedPursuitsOf(quiet, wizard)...)
}

// setsBeforeLanding returns how many sets of gestures a wizard makes before the next spells land.
func setsBeforeLanding(view *duel.View, wizard duel.ID) int {
	sets := 0
	if views.AwaitsGestures(view, wizard) {
		sets++
	}
	if holdsSpellsNow(view) {
		sets++
	}
	return sets
}

// possibleBoundHands returns both hands if a spell binds one that the viewer does not know, and otherwise NoHand.
func possibleBoundHands(binding hands.Binding) []duel.Hand {
	if spells.BindsHand(binding.Spell) && binding.Hand == duel.NoHand {
		return []duel.Hand{duel.Left, duel.Right}
	}
	return []duel.Hand{duel.NoHand}
}

// supposedSecrets returns the secrets of a pursuit's wizard if his unseen gestures were the first steps of its spell.
func supposedSecrets(quiet Line, p pursuit) rules.Secrets {
	if !p.Uncertain {
		return quiet.Secrets[p.wizard-1]
	}
	view := views.Clone(quiet.View)
	moves := view.Being(p.wizard).Moves
	moves = moves[len(moves)-p.Made:]
	for i, step := range p.Steps[:p.Made] {
		if moves[i].Gestures.Left == duel.Unseen {
			moves[i].Gestures = gesturesFor(step, p.hand)
		}
	}
	return quietLine(view, quiet.InMidSet).Secrets[p.wizard-1]
}

// delayedPursuitsOf returns a pursuit for each spell that a wizard probably holds from the haste turn, or has banked.
func delayedPursuitsOf(quiet Line, wizard duel.ID) []pursuit {
	var pursuits []pursuit
	known := rules.KnownSecrets(quiet.View)[wizard-1]
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if casting := spells.CastingHands(known.Held, hand); casting != duel.NoHand {
			held := pursuit{wizard: wizard, secrets: known, landsNow: true}
			held.Spell = known.Held.Of(hand)
			held.secrets.Held = spells.Pair{}.With(casting, held.Spell)
			pursuits = append(pursuits, held)
		}
	}
	if known.Bank != duel.NoSpell && setsBeforeLanding(quiet.View, wizard) > 0 {
		banked := pursuit{wizard: wizard, secrets: quiet.Secrets[wizard-1], landsNow: true}
		banked.Prospect = hands.Prospect{Spell: known.Bank, Uncertain: quiet.View.Being(wizard).Bank == duel.NoSpell}
		pursuits = append(pursuits, banked)
	}
	return pursuits
}

// addTo returns a copy of a line in which the wizard goes straight for the spell, and aims it at a subject.
// A held spell has been aimed already, and goes to its usual subject.
func (p pursuit) addTo(line Line, subject duel.ID) Line {
	line.Secrets = slices.Clone(line.Secrets)
	line.Secrets[p.wizard-1] = p.secrets
	switch {
	case p.hand != duel.NoHand:
		return line.with(p.wizard, movesFor(p.Spell, p.Needs(), p.hand, subject)...)
	case p.secrets.Held != spells.Pair{}:
		return line
	default:
		if rulesets.Of(line.View).TakesOrders() {
			line.Secrets[p.wizard-1].BankSubject = subject // He has aimed the spell already, in secret.
		}
		return line.with(p.wizard, Move{Spells: []spells.AimedSpell{{Spell: p.Spell, Subject: subject}}})
	}
}

// seenSteps returns how many of the steps that the wizard has made the viewer saw.
func (p pursuit) seenSteps(view *duel.View) int {
	moves := view.Being(p.wizard).Moves
	seen := 0
	for _, move := range moves[len(moves)-p.Made:] {
		if move.Gestures.Left != duel.Unseen {
			seen++
		}
	}
	return seen
}

// hostileSubject returns the viewer if the pursuit's spell is an attack, and otherwise its usual subject.
func (p pursuit) hostileSubject(view *duel.View) duel.ID {
	if spells.IsOffensive(p.Spell) && p.Spell != duel.CharmMonster {
		return view.You
	}
	return spells.UsualSubject(spells.RosterOf(view), p.wizard, p.Spell)
}

// movesFor returns the moves with which a hand makes the last steps of a spell, and casts it at a subject.
func movesFor(spell duel.Spell, steps []hands.Step, hand duel.Hand, subject duel.ID) []Move {
	moves := make([]Move, len(steps))
	for i, step := range steps {
		moves[i].Gestures = gesturesFor(step, hand)
	}
	if steps[len(steps)-1].Both {
		hand = duel.BothHands
	}
	moves[len(moves)-1].Spells = []spells.AimedSpell{{Spell: spell, Hand: hand, Subject: subject}}
	return moves
}

// gesturesFor returns the gestures with which a hand makes a step. The other hand is idle, unless the step needs it.
func gesturesFor(step hands.Step, hand duel.Hand) duel.Gestures {
	if step.Both {
		hand = duel.BothHands
	}
	return duel.Gestures{}.With(hand, step.Gesture)
}
