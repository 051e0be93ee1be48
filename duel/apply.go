package duel

// This file says how each kind of event changes a View. Every applyTo method
// makes all its checks before its first change, so an error leaves the view as it was.

import (
	"errors"
	"fmt"
	"slices"
)

// findBeing returns the being with an ID, or an error if the view has no such being.
func (v *View) findBeing(id ID) (*Being, error) {
	b := v.Being(id)
	if b == nil {
		return nil, fmt.Errorf("there is no being %v", id)
	}
	return b, nil
}

// updateBeing calls update on the being with an ID, or returns an error if the view has no such being.
func (v *View) updateBeing(id ID, update func(*Being)) error {
	b, err := v.findBeing(id)
	if err != nil {
		return err
	}
	update(b)
	return nil
}

// checkKnown returns an error unless each ID is Nobody or a being in the view.
func (v *View) checkKnown(ids ...ID) error {
	for _, id := range ids {
		if id == Nobody {
			continue
		}
		if _, err := v.findBeing(id); err != nil {
			return err
		}
	}
	return nil
}

// checkMaster returns an error unless master is Nobody or one of the wizards.
func (v *View) checkMaster(master ID) error {
	if master >= FirstMonster {
		return fmt.Errorf("%v cannot be a master", master)
	}
	return v.checkKnown(master)
}

// currentSet returns the index in Turns of the current set of gestures, or -1 before the first.
func (v *View) currentSet() int { return len(v.Turns) - 1 }

// unusedTeam returns a team number that no being has.
func (v *View) unusedTeam() int {
	highest := slices.MaxFunc(v.Beings, func(a, b Being) int { return a.Team - b.Team })
	return highest.Team + 1
}

// moveInSet returns the wizard's move in the set of gestures with that index, or nil if there is none.
func (b *Being) moveInSet(set int) *Move {
	for i := len(b.Moves) - 1; i >= 0 && b.Moves[i].Set >= set; i-- {
		if b.Moves[i].Set == set {
			return &b.Moves[i]
		}
	}
	return nil
}

// lastMove returns the wizard's latest move, or nil if he has made none.
func (b *Being) lastMove() *Move {
	if len(b.Moves) == 0 {
		return nil
	}
	return &b.Moves[len(b.Moves)-1]
}

// effectIndex returns the index in Effects of the effect with the same spell and first turn as e, or -1.
func (b *Being) effectIndex(e Effect) int {
	isSame := func(other Effect) bool { return other.Spell == e.Spell && other.From == e.From }
	return slices.IndexFunc(b.Effects, isSame)
}

// spendsLightning reports whether a cast uses up its caster's one Quick Lightning.
func (r Rules) spendsLightning(e Cast) bool {
	isSpared := r.isWarlocks() && e.Failure == Because(DispelMagic)
	return e.Spell == QuickLightning && !isSpared
}

func (b *Being) emptyBank() {
	b.HasBank = false
	b.Bank = NoSpell
	b.BankSubject = Nobody
}

// applyTo resets the view, and adds a wizard for each seat.
func (e Started) applyTo(v *View) error {
	if n := len(e.Seats); n < 2 || n > MaxWizards {
		return fmt.Errorf("a duel needs 2 to %d wizards, not %d", MaxWizards, n)
	}
	if e.You < 0 || int(e.You) > len(e.Seats) {
		return fmt.Errorf("there is no seat %v", e.You)
	}
	*v = View{You: e.You, Limit: e.Limit, TurnSeconds: e.TurnSeconds, Rules: e.Rules}
	hp := e.Rules.startingHP(Wizard)
	for i, seat := range e.Seats {
		v.Beings = append(v.Beings, Being{ID: ID(i + 1), HP: hp, Name: seat.Name, Team: seat.Team})
	}
	return nil
}

func (e TurnBegan) applyTo(v *View) error {
	if err := v.checkKnown(e.Actors...); err != nil {
		return err
	}
	v.Turns = append(v.Turns, e)
	v.Casts = nil
	for i := range v.Beings {
		v.Beings[i].Shield = NoSpell
		v.Beings[i].HeldHand = NoHand
	}
	return nil
}

// applyTo records the wizard's move in the current set, in place of any that was reported earlier.
func (e Gestured) applyTo(v *View) error {
	if len(v.Turns) == 0 || !e.Wizard.IsWizard() {
		return errors.New("gestures were made out of turn")
	}
	return v.updateBeing(e.Wizard, func(b *Being) {
		move := Move{Set: v.currentSet(), Gestures: e.Gestures, Forced: e.Forced, Hidden: v.hidesFromEnemies(b)}
		if earlier := b.moveInSet(move.Set); earlier != nil {
			*earlier = move
		} else {
			b.Moves = append(b.Moves, move)
		}
	})
}

// hidesFromEnemies reports whether the gestures that a wizard makes in the current set are seen by no living enemy.
func (v *View) hidesFromEnemies(wizard *Being) bool {
	return !slices.ContainsFunc(v.Wizards(), func(other Being) bool {
		isAlly := other.ID == wizard.ID || other.Team != 0 && other.Team == wizard.Team
		return !isAlly && other.State == Alive && v.seesGestures(&other, wizard)
	})
}

// seesGestures reports whether a wizard sees the gestures that another makes in the current set.
func (v *View) seesGestures(watcher, maker *Being) bool {
	now := v.Now()
	if now.Phase == StoppedTurn {
		return v.Rules.isWarlocks() && slices.Contains(now.Actors, watcher.ID)
	}
	return !maker.Under(Invisibility, now.Turn) && !watcher.Under(Blindness, now.Turn)
}

// applyTo lists the cast, and notes its spell on the move that made it.
func (e Cast) applyTo(v *View) error {
	if err := v.checkKnown(e.Subject); err != nil {
		return err
	}
	if isAnonymous := e.Caster == Nobody && !e.Returned && v.Rules.isWarlocks(); isAnonymous {
		v.Casts = append(v.Casts, e)
		return nil
	}
	caster, err := v.findBeing(e.Caster)
	if err != nil {
		return err
	}
	v.Casts = append(v.Casts, e)
	if v.Rules.spendsLightning(e) {
		caster.SpentLightning = true
	}
	set := v.currentSet()
	if e.Held {
		set-- // The haste turn is the set before this one.
	}
	if move := caster.moveInSet(set); move != nil {
		move.Spells = move.Spells.With(e.Hand, e.Spell)
	}
	return nil
}

// applyTo fills the wizard's bank. Under the classic rules, to bank Quick Lightning is to use it up.
func (e Banked) applyTo(v *View) error {
	if err := v.checkKnown(e.Subject); err != nil {
		return err
	}
	return v.updateBeing(e.Wizard, func(b *Being) {
		b.HasBank = true
		b.Bank = e.Spell
		b.BankSubject = e.Subject
		if e.Spell == QuickLightning && !v.Rules.isWarlocks() {
			b.SpentLightning = true
		}
	})
}

func (e BankEmptied) applyTo(v *View) error { return v.updateBeing(e.Wizard, (*Being).emptyBank) }

// applyTo adds the monster, which must have the next free ID.
func (e Summoned) applyTo(v *View) error {
	nextID := FirstMonster + ID(len(v.Beings)-len(v.Wizards()))
	if e.Monster != nextID || e.Kind == Wizard || e.Kind > IceElemental {
		return fmt.Errorf("a %v cannot appear as %v", e.Kind, e.Monster)
	}
	if err := v.checkMaster(e.Master); err != nil {
		return err
	}
	if err := v.checkKnown(e.StandingVictim); err != nil {
		return err
	}
	v.Beings = append(v.Beings, Being{
		ID: e.Monster, Kind: e.Kind, HP: e.Kind.MaxHP(), Master: e.Master, StandingVictim: e.StandingVictim,
	})
	return nil
}

func (e Ordered) applyTo(v *View) error {
	if err := v.checkKnown(e.Victim); err != nil {
		return err
	}
	return v.updateBeing(e.Monster, func(b *Being) { b.StandingVictim = e.Victim })
}

func (e CarriedOver) applyTo(v *View) error {
	if e.HeldHand > Right {
		return errors.New("only one hand can be held")
	}
	return v.updateBeing(e.Being, func(b *Being) {
		b.Shield = e.Shield
		b.HeldHand = e.HeldHand
	})
}

// applyTo sets the monster's master. Under a new master the monster has no previous victim.
func (e MasterChanged) applyTo(v *View) error {
	if err := v.checkMaster(e.Master); err != nil {
		return err
	}
	return v.updateBeing(e.Monster, func(b *Being) {
		if b.Master != e.Master {
			b.Master = e.Master
			b.Victim = Nobody
		}
	})
}

// applyTo puts the wizard on his ally's team, and makes a new team if the ally has none.
func (e Allied) applyTo(v *View) error {
	ally, err := v.findBeing(e.With)
	if err != nil {
		return err
	}
	return v.updateBeing(e.Wizard, func(b *Being) {
		if ally.Team == 0 {
			ally.Team = v.unusedTeam()
		}
		b.Team = ally.Team
	})
}

func (e Enchanted) applyTo(v *View) error {
	if err := v.checkMaster(e.Effect.Caster); err != nil {
		return err
	}
	return v.updateBeing(e.Subject, func(b *Being) {
		if i := b.effectIndex(e.Effect); i >= 0 {
			b.Effects[i] = e.Effect
		} else {
			b.Effects = append(b.Effects, e.Effect)
		}
	})
}

func (e Disenchanted) applyTo(v *View) error {
	return v.updateBeing(e.Subject, func(b *Being) {
		if i := b.effectIndex(e.Effect); i >= 0 {
			b.Effects = slices.Delete(b.Effects, i, i+1)
		}
	})
}

func (e HistoryBroken) applyTo(v *View) error {
	return v.updateBeing(e.Wizard, func(b *Being) {
		if move := b.lastMove(); move != nil {
			move.Broken = true
		}
	})
}

func (e StormHit) applyTo(v *View) error { return v.checkKnown(e.Victim) }

// applyTo remembers the monster's victim. An elemental has none, and a hasted
// monster's second attack at nobody leaves the victim of its first.
func (e Attacked) applyTo(v *View) error {
	monster, err := v.findBeing(e.Monster)
	if err != nil {
		return err
	}
	if err := v.checkKnown(e.Victim); err != nil {
		return err
	}
	if !monster.Kind.IsElemental() && (e.Victim != Nobody || !e.Again) {
		monster.Victim = e.Victim
	}
	return nil
}

func (e HealthChanged) applyTo(v *View) error {
	return v.updateBeing(e.Being, func(b *Being) {
		b.HP = max(e.HP, 0)
		b.HPTurn = v.Now().Turn
	})
}

// applyTo takes the being out of the duel. Only a wizard who surrenders keeps his hit points.
func (e Fell) applyTo(v *View) error {
	if e.State == Alive {
		return fmt.Errorf("%v cannot fall and stay alive", e.Being)
	}
	return v.updateBeing(e.Being, func(b *Being) {
		b.State = e.State
		b.Effects = nil
		b.Victim = Nobody
		b.StandingVictim = Nobody
		b.Shield = NoSpell
		b.HeldHand = NoHand
		b.emptyBank()
		if e.State != Surrendered {
			b.HP = 0
		}
	})
}

// applyTo revives the being. The gestures that a wizard made before he died no longer count for anything.
func (e Rose) applyTo(v *View) error {
	return v.updateBeing(e.Being, func(b *Being) {
		b.State = Alive
		b.HP = v.Rules.startingHP(b.Kind)
		if move := b.lastMove(); move != nil {
			move.Broken = true
			move.Forgotten = true
		}
	})
}

func (e Forfeited) applyTo(v *View) error { return v.checkKnown(e.Wizard) }

func (TurnEnded) applyTo(*View) error { return nil }

func (e Ended) applyTo(v *View) error {
	for _, id := range e.Winners {
		if !id.IsWizard() || v.Being(id) == nil {
			return fmt.Errorf("%v cannot win", id)
		}
	}
	v.Over = true
	v.Winners = e.Winners
	return nil
}

func (Noted) applyTo(*View) error { return nil }
