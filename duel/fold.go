package duel

import (
	"errors"
	"fmt"
	"slices"
)

// change runs edit on a being, once it is sure that the being exists, and that
// each of the others does or is Nobody.
func (v *View) change(id ID, edit func(*Being), others ...ID) error {
	b := v.Being(id)
	if b == nil {
		return fmt.Errorf("there is no being %v", id)
	}
	if err := v.know(others...); err != nil {
		return err
	}
	edit(b)
	return nil
}

func (v *View) know(ids ...ID) error {
	for _, id := range ids {
		if id != Nobody && v.Being(id) == nil {
			return fmt.Errorf("there is no being %v", id)
		}
	}
	return nil
}

// mayServe checks that a master is Nobody or one of the wizards.
func (v *View) mayServe(master ID) error {
	if master >= FirstMonster {
		return fmt.Errorf("%v cannot be a master", master)
	}
	return v.know(master)
}

func (b *Being) moveIn(set int) *Move {
	for i := len(b.Moves) - 1; i >= 0 && b.Moves[i].Set >= set; i-- {
		if b.Moves[i].Set == set {
			return &b.Moves[i]
		}
	}
	return nil
}

func (b *Being) indexOf(e Effect) int {
	return slices.IndexFunc(b.Effects, func(had Effect) bool { return had.Spell == e.Spell && had.From == e.From })
}

func (e Started) fold(v *View) error {
	if n := len(e.Seats); n < 2 || n > MaxWizards {
		return fmt.Errorf("a duel needs 2 to %d wizards, not %d", MaxWizards, n)
	}
	if e.You < 0 || int(e.You) > len(e.Seats) {
		return fmt.Errorf("there is no seat %v", e.You)
	}
	*v = View{You: e.You, Limit: e.Limit, TurnSeconds: e.TurnSeconds}
	for i, seat := range e.Seats {
		v.Beings = append(v.Beings, Being{ID: ID(i + 1), HP: Wizard.MaxHP(), Name: seat.Name, Team: seat.Team})
	}
	return nil
}

func (e TurnBegan) fold(v *View) error {
	if err := v.know(e.Actors...); err != nil {
		return err
	}
	v.Turns, v.Casts = append(v.Turns, e), nil
	return nil
}

func (e Gestured) fold(v *View) error {
	if len(v.Turns) == 0 || !e.Wizard.IsWizard() {
		return errors.New("gestures were made out of turn")
	}
	return v.change(e.Wizard, func(b *Being) {
		move := Move{Set: len(v.Turns) - 1, Gestures: e.Gestures, Forced: e.Forced}
		if told := b.moveIn(move.Set); told != nil {
			*told = move
		} else {
			b.Moves = append(b.Moves, move)
		}
	})
}

func (e Cast) fold(v *View) error {
	return v.change(e.Caster, func(b *Being) {
		v.Casts = append(v.Casts, e)
		b.SpentLightning = b.SpentLightning || e.Spell == QuickLightning
		set := len(v.Turns) - 1
		if e.Held {
			set--
		}
		if move := b.moveIn(set); move != nil {
			move.Spells = move.Spells.With(e.Hand, e.Spell)
		}
	}, e.Subject)
}

func (e Banked) fold(v *View) error {
	return v.change(e.Wizard, func(b *Being) {
		b.HasBank, b.Bank = true, e.Spell
		b.SpentLightning = b.SpentLightning || e.Spell == QuickLightning
	})
}

func (e BankEmptied) fold(v *View) error {
	return v.change(e.Wizard, func(b *Being) { b.HasBank, b.Bank = false, NoSpell })
}

func (e Summoned) fold(v *View) error {
	next := FirstMonster + ID(len(v.Beings)-len(v.Wizards()))
	if e.Monster != next || e.Kind == Wizard || e.Kind > IceElemental {
		return fmt.Errorf("a %v cannot appear as %v", e.Kind, e.Monster)
	}
	if err := v.mayServe(e.Master); err != nil {
		return err
	}
	v.Beings = append(v.Beings, Being{ID: e.Monster, Kind: e.Kind, HP: e.Kind.MaxHP(), Master: e.Master})
	return nil
}

func (e MasterChanged) fold(v *View) error {
	if err := v.mayServe(e.Master); err != nil {
		return err
	}
	return v.change(e.Monster, func(b *Being) {
		if b.Master != e.Master {
			b.Master, b.Victim = e.Master, Nobody
		}
	})
}

func (e Allied) fold(v *View) error {
	with := v.Being(e.With)
	if with == nil {
		return fmt.Errorf("there is no being %v", e.With)
	}
	return v.change(e.Wizard, func(b *Being) {
		if with.Team == 0 {
			with.Team = 1 + slices.MaxFunc(v.Beings, func(a, b Being) int { return a.Team - b.Team }).Team
		}
		b.Team = with.Team
	})
}

func (e Enchanted) fold(v *View) error {
	return v.change(e.Subject, func(b *Being) {
		if i := b.indexOf(e.Effect); i >= 0 {
			b.Effects[i] = e.Effect
		} else {
			b.Effects = append(b.Effects, e.Effect)
		}
	})
}

func (e Disenchanted) fold(v *View) error {
	return v.change(e.Subject, func(b *Being) {
		if i := b.indexOf(e.Effect); i >= 0 {
			b.Effects = slices.Delete(b.Effects, i, i+1)
		}
	})
}

func (e HistoryBroken) fold(v *View) error {
	return v.change(e.Wizard, func(b *Being) {
		if n := len(b.Moves); n > 0 {
			b.Moves[n-1].Broken = true
		}
	})
}

func (e StormHit) fold(v *View) error { return v.know(e.Victim) }

func (e Attacked) fold(v *View) error {
	return v.change(e.Monster, func(b *Being) {
		if !b.Kind.IsElemental() && (e.Victim != Nobody || !e.Again) {
			b.Victim = e.Victim
		}
	}, e.Victim)
}

func (e HealthChanged) fold(v *View) error {
	return v.change(e.Being, func(b *Being) { b.HP, b.HPTurn = max(e.HP, 0), v.Now().Turn })
}

func (e Fell) fold(v *View) error {
	if e.State == Alive {
		return fmt.Errorf("%v cannot fall and stay alive", e.Being)
	}
	return v.change(e.Being, func(b *Being) {
		b.State, b.Effects, b.HasBank, b.Bank, b.Victim = e.State, nil, false, NoSpell, Nobody
		if e.State != Surrendered {
			b.HP = 0
		}
	})
}

func (e Rose) fold(v *View) error {
	return v.change(e.Being, func(b *Being) {
		b.State, b.HP = Alive, b.Kind.MaxHP()
		if n := len(b.Moves); n > 0 {
			b.Moves[n-1].Broken, b.Moves[n-1].Forgotten = true, true
		}
	})
}

func (e Forfeited) fold(v *View) error { return v.know(e.Wizard) }

func (TurnEnded) fold(*View) error { return nil }

func (e Ended) fold(v *View) error {
	for _, id := range e.Winners {
		if !id.IsWizard() || v.Being(id) == nil {
			return fmt.Errorf("%v cannot win", id)
		}
	}
	v.Over, v.Winners = true, e.Winners
	return nil
}

func (Noted) fold(*View) error { return nil }
