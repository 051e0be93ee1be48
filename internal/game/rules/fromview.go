package rules

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// Secrets is what the referee knows about a wizard that another viewer's View may not say.
type Secrets struct {
	Prefixes hands.Prefixes
	// Seen is the wizard's latest gestures as his enemies saw them. Only the bots read it.
	Seen hands.History
	// Last is the gestures that Amnesia and Paralysis would have the wizard repeat.
	Last duel.Gestures
	// Bank is the wizard's banked spell, or NoSpell.
	Bank duel.Spell
	// BankSubject is the subject that it was banked with, under rules that aim a spell as it is banked.
	BankSubject    duel.ID
	SpentLightning bool
	// BoundHand is the hand that Paralysis or Charm Person binds, or NoHand.
	BoundHand duel.Hand
	// Held is the spells that the wizard cast in this turn's haste turn, which have yet to land.
	Held spells.Pair
}

// FromView rebuilds a game from a view, for a search. The caller supplies each wizard's secrets, known or
// guessed, in seat order. The game has events off, and the first questions of the current set of gestures open.
//
// If spells have already landed in the view's current set, their results can be read through
// [Game.Being], but the game must not be played on.
func FromView(v *duel.View, secrets []Secrets) *Game {
	g := rebuild(v, secrets)
	g.Advance()
	return g
}

// rebuild returns the game of a view before the first step of its current set of gestures.
func rebuild(v *duel.View, secrets []Secrets) *Game {
	ruleset := rulesets.Of(v)
	now := moment{turn: v.Now().Turn, phase: v.Now().Phase, suspendsEffects: ruleset.SuspendsEffects(v.Now().Phase)}
	g := newGame(ruleset, len(secrets))
	g.limit = max(limitOrDefault(v.Limit), now.turn)
	g.now = now
	g.hasHadHasteTurn = views.HasHadHasteTurn(v)
	g.steps = g.variant.steps[now.phase]
	restoreRoster(&g.roster, v, secrets)
	for i := range v.Beings {
		b := &g.roster.beings[i]
		for _, effect := range v.Beings[i].Effects {
			if spells.IsMind(effect.Spell) {
				restoreMindSpell(g, v, b, effect, secrets)
			} else if hasDuration(effect.Spell) {
				b.setDuration(effect.Spell, restoredDuration(effect, now.turn))
			}
		}
	}
	for i, s := range secrets {
		restoreHeldSpells(g, duel.ID(i+1), s.Held)
	}
	for _, landed := range v.Casts {
		restoreTally(&g.roster, landed)
	}
	return g
}

// AssumeGestures replaces a wizard's latest gestures with a guess, in which none may be Unseen. It leaves alone what
// his enemies have seen. The wizard must not have made his gestures in the current set.
func (g *Game) AssumeGestures(wizard duel.ID, guess hands.History) {
	w := g.roster.wizard(wizard)
	w.prefixes = g.rules.Matcher().Prefixes(guess)
	w.last = guess.At(0)
}

// restoreRoster fills an empty roster with the beings of a view, but not their effects.
func restoreRoster(r *roster, v *duel.View, secrets []Secrets) {
	r.beings = make([]being, 0, len(v.Beings)+2) // There is room for a wizard's two summonses.
	r.wizards = make([]wizard, 0, len(secrets))
	for _, seen := range v.Beings {
		r.beings = append(r.beings, being{
			id:             seen.ID,
			kind:           seen.Kind,
			state:          seen.State,
			hp:             seen.HP,
			acts:           views.Acts(v, seen.ID),
			master:         seen.Master,
			lastVictim:     seen.Victim,
			usualVictim:    seen.Victim,
			standingVictim: seen.StandingVictim,
			lastingShield:  seen.Shield,
		})
	}
	for i, s := range secrets {
		r.wizards = append(r.wizards, wizard{
			team:           v.Beings[i].Team,
			prefixes:       s.Prefixes,
			seen:           s.Seen,
			last:           s.Last,
			bank:           s.Bank,
			bankSubject:    s.BankSubject,
			spentLightning: s.SpentLightning,
		})
	}
}

// restoredDuration returns the duration of an effect. One whose end is not known is taken to end after the next turn.
func restoredDuration(e duel.Effect, turn int) duration {
	d := duration{from: int32(e.From), until: int32(e.Until)}
	if e.Permanent {
		d.until = forever
	} else if e.Until == 0 {
		d.until = int32(turn + 1)
	}
	return d
}

// restoreMindSpell puts a mind spell from a view on a being, and guesses what the view does not say about it.
func restoreMindSpell(g *Game, v *duel.View, b *being, e duel.Effect, secrets []Secrets) {
	m := mindSpell{spell: e.Spell, permanent: e.Permanent, from: e.From, landedIn: e.From - 1}
	if b.kind == duel.Wizard {
		g.variant.restoreBinding(g, v, b.id, e, &m, secrets[b.id-1])
	}
	switch {
	case e.Permanent:
		b.mindSpells[permanentSlot] = m
	case e.From > g.now.turn:
		b.mindSpells[nextTurnSlot] = m
	case e.From == g.now.turn:
		b.mindSpells[thisTurnSlot] = m
	}
}

// restoreBinding gives a mind spell on a wizard its caster, its hand and its gesture, under the classic rules.
func restoreBinding(g *Game, v *duel.View, wizard duel.ID, e duel.Effect, m *mindSpell, secrets Secrets) {
	if spells.BindsHand(e.Spell) {
		m.hand = guessBoundHand(e, secrets)
		m.caster = guessCaster(&g.roster, v.You, wizard, e)
	}
	if e.Permanent && e.From < g.now.turn {
		if repeated := hands.BindingOf(v, v.Being(wizard), e); repeated.Gesture != duel.Unseen {
			m.hand = repeated.Hand
			m.gesture = repeated.Gesture
			m.fixed = true
		}
	}
	// In a stopped turn, a hand that was paralysed in the normal turn still counts as paralysed.
	if e.Spell == duel.Paralysis && g.now.phase == duel.StoppedTurn && e.ActiveIn(g.now.turn) {
		g.roster.wizard(wizard).paralysedHand = m.hand
	}
}

// restoreWarlocksBinding gives a mind spell on a wizard its caster, and notes the hand that he goes on holding.
func restoreWarlocksBinding(g *Game, v *duel.View, wizard duel.ID, e duel.Effect, m *mindSpell, _ Secrets) {
	if !spells.BindsHand(e.Spell) {
		return
	}
	m.caster = cmp.Or(e.Caster, guessUnseenCaster(&g.roster, v.You, wizard))
	if held := v.Being(wizard).HeldHand; held != duel.NoHand && e.Spell == duel.Paralysis {
		w := g.roster.wizard(wizard)
		w.paralysedHand = held
		w.paralyser = m.caster
	}
}

// guessBoundHand returns the hand that Paralysis or Charm Person binds. It is the left if nothing says otherwise.
func guessBoundHand(e duel.Effect, secrets Secrets) duel.Hand {
	switch {
	case e.Hand != duel.NoHand:
		return e.Hand
	case secrets.BoundHand != duel.NoHand:
		return secrets.BoundHand
	default:
		return duel.Left
	}
}

// guessCaster returns who probably cast Paralysis or Charm Person on a wizard. Only the subject and the
// caster are told the hand, so a viewer who knows another wizard's bound hand must be the caster.
func guessCaster(r *roster, viewer, subject duel.ID, e duel.Effect) duel.ID {
	if e.Hand != duel.NoHand && subject != viewer && r.IsAlive(viewer) {
		return viewer
	}
	if opponent := spells.NextOpponent(r, subject); opponent != duel.Nobody {
		return opponent
	}
	return subject
}

// guessUnseenCaster returns who probably cast a spell on a wizard, given that it was not the viewer, who knows his own
// spells. That is one of the subject's enemies if any can have, and otherwise the subject himself.
func guessUnseenCaster(r *roster, viewer, subject duel.ID) duel.ID {
	for id := range r.wizardIDs {
		if id != viewer && r.IsAlive(id) && !spells.AreAllies(r, id, subject) {
			return id
		}
	}
	return subject
}

// restoreHeldSpells adds the casts that a wizard made in the haste turn, aimed at their usual subjects.
func restoreHeldSpells(g *Game, wizard duel.ID, held spells.Pair) {
	choice := spells.Decider{Spells: held}
	for spell, hand := range choice.Casts {
		g.casts = append(g.casts, cast{
			spell:   spell,
			hand:    hand,
			caster:  wizard,
			subject: spells.UsualSubject(&g.roster, wizard, spell),
			phase:   duel.HasteTurn,
		})
	}
}

// restoreTally notes the damage, healing, shield or doom from a spell that has landed in the view's current set.
// It counts Finger of Death as a doom, so that [BeingRef.HP] is 0 for its subject.
func restoreTally(r *roster, landed duel.Cast) {
	subjectID := landed.Subject
	if landed.Returned {
		subjectID = landed.Caster
	}
	if landed.Failure != "" || subjectID == duel.Nobody {
		return
	}
	subject := r.being(subjectID)
	subject.tally.damage += landed.Damage
	subject.tally.healing += landed.Healing
	switch s := landed.Spell; {
	case s == duel.Shield, s == duel.CounterSpell:
		subject.tally.shieldedBy = s
	case s == duel.DispelMagic:
		subject.tally.shieldedBy = s
		monsters := r.monsters()
		for i := range monsters {
			monsters[i].tally.doomedBy = s
		}
	case s == duel.FingerOfDeath, s == duel.RemoveEnchantment && subject.kind != duel.Wizard:
		subject.tally.doomedBy = s
	}
}
