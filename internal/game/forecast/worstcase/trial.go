package worstcase

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/sys/yield"
)

// A roll is the hand and the gesture that Confusion or Charm Person forces on the viewer.
type roll struct {
	hand    duel.Hand
	gesture duel.Gesture
}

// A trial has the referee play the viewer's move, with one roll, against every choice that one source can make.
// It answers for all the wizards, as [rules.Players], and rolls for confused monsters.
type trial struct {
	view   *duel.View
	roster spells.Roster
	// start is the game at the beginning of the set.
	start *rules.Game
	move  forecast.Move
	roll  roll
	// wasted reports whether one of the viewer's spells is to be aimed at nobody instead. It may be nil.
	wasted func(spell duel.Spell, subject duel.ID) bool

	source  source
	choices odometer
	// ownSubjects holds the beings at which the viewer may be aiming.
	ownSubjects []duel.ID
}

// newTrial returns a trial of a move in a view that [simplify] has returned.
func newTrial(view *duel.View, move forecast.Move, r roll) *trial {
	t := &trial{view: view, roster: spells.RosterOf(view), move: move, roll: r}
	secrets := make([]rules.Secrets, len(view.Wizards()))
	secrets[view.You-1] = ownSecrets(view)
	t.start = rules.FromView(view, secrets)
	t.start.SetDice(monsterDice{viewer: view.You})

	t.ownSubjects = []duel.ID{
		spells.UsualSubject(t.roster, view.You, duel.Missile),
		spells.UsualSubject(t.roster, view.You, duel.CharmMonster),
	}
	for _, planned := range move.Plan.Subjects {
		t.ownSubjects = append(t.ownSubjects, planned.Subject)
	}
	return t
}

// ownSecrets returns what the referee knows of the viewer. Of his held spells it keeps only those that do harm, since
// the view does not say whom the others were to protect.
func ownSecrets(view *duel.View) rules.Secrets {
	own := view.Being(view.You)
	state := rulesets.HandState(view, own.ID)
	secrets := rules.Secrets{Bank: own.Bank, SpentLightning: own.SpentLightning, Last: state.Last}
	var offer spells.Offer
	for _, move := range hands.RecentMoves(own.Moves) {
		secrets.Prefixes, offer = state.Matcher.After(secrets.Prefixes, move.Gestures, false)
	}
	if hasHeldSpells(view, own) {
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if spell := offer.Usual().Of(hand); spells.Damage(spell) > 0 || spell == duel.FingerOfDeath {
				secrets.Held = secrets.Held.With(hand, spell)
			}
		}
	}
	return secrets
}

// deathLoss stands for the loss of a wizard who dies. It is more than any hit points and healing together.
const deathLoss = 100

// worstAgainst returns the most that the viewer loses against a source, which is negative if he is sure to gain.
// It stops looking once the loss reaches enough. The zero source casts nothing.
func (t *trial) worstAgainst(s source, enough int) int {
	t.source = s
	t.choices = odometer{}
	hp := t.view.Being(t.view.You).HP
	worst := -deathLoss
	var game rules.Game
	for {
		yield.Point()
		game.CopyFrom(t.start)
		game.PlaySet(t)
		status := game.Statuses()[t.view.You-1]
		if status.State == duel.Dead {
			return deathLoss
		}
		worst = max(worst, hp-status.HP)
		if worst >= enough || !t.choices.advance() {
			return worst
		}
	}
}

// Gestures implements [rules.Players]. The source's wizard stabs, only so that the referee asks him for his spells.
func (t *trial) Gestures(wizard duel.ID) duel.Gestures {
	switch {
	case wizard == t.view.You:
		return t.move.Gestures
	case wizard == t.source.wizard && len(t.source.pairs) > 0:
		return duel.Gestures{Left: duel.Knife}
	default:
		return duel.Gestures{}
	}
}

// Orders implements [rules.Players]. The classic rules take none.
func (*trial) Orders(duel.ID) *duel.Orders { return nil }

// Confusion implements [rules.Players]. Only the viewer can be confused or charmed, thanks to [simplify].
func (t *trial) Confusion(duel.ID) (duel.Hand, duel.Gesture) { return t.roll.hand, t.roll.gesture }

// CharmedGesture implements [rules.Players].
func (t *trial) CharmedGesture(duel.ID) duel.Gesture { return t.roll.gesture }

// Spells implements [rules.Players].
func (t *trial) Spells(wizard duel.ID, offer spells.Offer) spells.Pair {
	if wizard == t.view.You {
		return offer.Fill(t.move.Plan.Spells)
	}
	return t.source.pairs[t.choices.choose(len(t.source.pairs))]
}

// Release implements [rules.Players]. Only the viewer has a bank, since another wizard's is a source.
func (t *trial) Release(duel.ID) bool { return t.move.Plan.Release != nil && *t.move.Plan.Release }

// Claim implements [rules.Players]. The referee does not say who is asked, so it tries both hands for anybody.
// That includes the viewer, unless nobody else has a Delayed Effect waiting.
func (t *trial) Claim(claim spells.Claim) duel.Hand {
	other := t.view.Being(t.source.wizard)
	if other != nil && other.Under(duel.DelayedEffect, t.view.Now().Turn) && !claim.OrExtend {
		return duel.Left + duel.Hand(t.choices.choose(2))
	}
	if planned := t.move.Plan.Bank; planned != nil && claim.Spells.Of(*planned) != duel.NoSpell {
		return *planned
	}
	return claim.Usual
}

// Subject implements [rules.Players].
func (t *trial) Subject(caster duel.ID, spell duel.Spell, hand duel.Hand) duel.ID {
	if caster != t.view.You {
		subjects := t.harmfulSubjects(caster, spell)
		return subjects[t.choices.choose(len(subjects))]
	}
	subject := spells.UsualSubject(t.roster, caster, spell)
	for _, planned := range t.move.Plan.Subjects {
		if planned.Spell == spell && planned.Hand == hand {
			subject = planned.Subject
		}
	}
	// Time Stop would have the referee play on into the stopped turn, which is a set of its own.
	if spell == duel.TimeStop || t.wasted != nil && t.wasted(spell, subject) {
		return duel.Nobody
	}
	return subject
}

// harmfulSubjects returns those legal subjects of another wizard's spell at which it may cost the viewer hit points,
// and one at which it costs the least.
func (t *trial) harmfulSubjects(caster duel.ID, spell duel.Spell) []duel.ID {
	legal := t.start.Rules().Spells().LegalSubjects(t.roster, spell)
	if !slices.Contains(legal, duel.Nobody) {
		return []duel.ID{caster} // The spell is Dispel Magic or Summon Elemental.
	}
	isFriend := spells.AreAllies(t.roster, caster, t.view.You)
	return slices.DeleteFunc(legal, func(id duel.ID) bool {
		return id != duel.Nobody && (isFriend || !t.mayHarmAt(caster, spell, t.view.Being(id)))
	})
}

// mayHarmAt reports whether an enemy's spell at a subject may cost the viewer hit points.
func (t *trial) mayHarmAt(caster duel.ID, spell duel.Spell, subject *duel.Being) bool {
	isViewer, isMonster := subject.ID == t.view.You, subject.Kind != duel.Wizard
	isOwnSubject := slices.Contains(t.ownSubjects, subject.ID)
	switch {
	case spells.IsSummons(spell):
		return subject.ID == caster
	case spell == duel.RaiseDead:
		return subject.State == duel.Dead
	case spell == duel.CounterSpell || spell == duel.MagicMirror:
		return isViewer || isOwnSubject
	case spell == duel.RemoveEnchantment:
		return isViewer || isMonster && (isOwnSubject || len(subject.Effects) > 0)
	case spell == duel.CharmMonster || spell == duel.Confusion:
		return isMonster
	case spells.IsMind(spell):
		return isMonster && isOwnSubject
	default:
		return isViewer && canCostHP(spell)
	}
}

// Element implements [rules.Players].
func (t *trial) Element(wizard duel.ID) duel.Kind {
	if wizard == t.view.You {
		return duel.FireElemental
	}
	return duel.FireElemental + duel.Kind(t.choices.choose(2))
}

// Hand implements [rules.Players]. The hand that is bound makes no difference until the next turn.
func (*trial) Hand(duel.ID, duel.Spell, duel.ID) duel.Hand { return duel.Left }

// Victim implements [rules.Players]. An enemy's monster attacks the viewer. Any other does so only on his own orders.
func (t *trial) Victim(master, monster duel.ID) duel.ID {
	atViewer := duel.PlannedVictim{Monster: monster, Victim: t.view.You}
	isOrderedAtViewer := master == t.view.You && slices.Contains(t.move.Plan.Victims, atViewer)
	if isOrderedAtViewer || !spells.AreAllies(t.roster, master, t.view.You) {
		return t.view.You
	}
	return duel.Nobody
}

// monsterDice implements [rules.Dice], and sends every confused monster at the viewer.
type monsterDice struct{ viewer duel.ID }

func (monsterDice) Gesture(_ duel.ID, hand duel.Hand, gesture duel.Gesture) (duel.Hand, duel.Gesture) {
	return hand, gesture
}

func (d monsterDice) Victim(duel.ID, []duel.ID, duel.ID) duel.ID { return d.viewer }
