package main

import (
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/puzzle"
)

// A play is one spell or stab that the player casts in a solution.
type play struct {
	Spell duel.Spell
	// IsAimedOddly says that the subject is a monster or nobody, or is not the wizard that the spell is usually aimed
	// at.
	IsAimedOddly bool
	IsAtMonster  bool
}

// An idea sums up a puzzle's main line.
type idea struct {
	Goal puzzle.Goal
	// Plays holds what the player casts in each turn, in the order of the spells.
	Plays [][]play
	// Threats holds the hostile spells, storms and stabs that the enemy casts.
	Threats spells.Set
	// Surrenders says that the player wins with two palms, as he may if the enemy dies in the same turn.
	Surrenders bool
	// MonstersThreaten says that a monster attacks the player.
	MonstersThreaten bool
	// EnemyHP is the enemy's hit points at the start, and SpellDamage is the damage to him that no monster deals.
	EnemyHP, SpellDamage int
	// Sick holds the wizards who have Disease or Poison at the start, and Bound those whom a mind spell binds.
	Sick, Bound sides

	// opening identifies the duel that the puzzle comes from.
	opening string
	// hands describes the prefixes of all four hands at the start, without regard to left and right.
	hands string
}

// sides says whether something is true of the player, and of the enemy.
type sides struct{ Player, Enemy bool }

// openingMoves is how many moves, of both wizards together, identify the duel that a puzzle comes from.
const openingMoves = 16

// ideaOf plays a puzzle's script, and sums up its main line.
func ideaOf(p *puzzle.Puzzle) (idea, error) {
	r, err := p.Record()
	if err != nil {
		return idea{}, err
	}
	position, err := p.Position()
	if err != nil {
		return idea{}, err
	}
	game, _ := position.History.Game()
	player, enemy := game.Being(position.Player), game.Being(position.Enemy())
	d := idea{
		Goal:    p.Goal,
		EnemyHP: enemy.HP(),
		Plays:   make([][]play, p.Goal.Turns),
		Sick:    sides{Player: isSick(player), Enemy: isSick(enemy)},
		Bound:   sides{Player: isBound(player), Enemy: isBound(enemy)},
		hands:   describePrefixes(player.Prefixes()) + " " + describePrefixes(enemy.Prefixes()),
	}
	turn, moves := 0, 0
	for _, entry := range r.Entries {
		switch event := entry.Unredacted().(type) {
		case duel.TurnBegan:
			turn = event.Turn
		case duel.Gestured:
			if moves++; moves <= openingMoves {
				d.opening += fmt.Sprint(event.Gestures)
			}
		default:
			if index := turn - p.Turn; index >= 0 && index < p.Goal.Turns {
				d.add(event, index, position.Player)
			}
		}
	}
	return d, nil
}

func isSick(wizard rules.BeingRef) bool {
	return wizard.IsUnder(duel.Disease) || wizard.IsUnder(duel.Poison)
}

func isBound(wizard rules.BeingRef) bool {
	binding, _ := wizard.Binding()
	return binding.Spell != duel.NoSpell
}

func describePrefixes(prefixes hands.Prefixes) string {
	return min(prefixes.Left, prefixes.Right).String() + "/" + max(prefixes.Left, prefixes.Right).String()
}

// add enters an event from the main line's turn with some index.
func (d *idea) add(event duel.Event, index int, player duel.ID) {
	switch e := event.(type) {
	case duel.Cast:
		isOffensive := spells.IsOffensive(e.Spell)
		switch {
		case e.Caster == player:
			isUsual := spells.IsStorm(e.Spell) || e.Subject.IsWizard() && (e.Subject == player) != isOffensive
			one := play{Spell: e.Spell, IsAimedOddly: !isUsual, IsAtMonster: e.Subject >= duel.FirstMonster}
			d.Plays[index] = append(d.Plays[index], one)
		case isOffensive || spells.IsStorm(e.Spell):
			d.Threats |= spells.SetOf(e.Spell)
		}
	case duel.Fell:
		d.Surrenders = d.Surrenders || e.Being == player
	case duel.Attacked:
		d.MonstersThreaten = d.MonstersThreaten || e.Victim == player
		return
	}
	if victim, amount := damage.Of(event); victim.IsWizard() && victim != player {
		d.SpellDamage += amount
	}
}

// monstersMatter reports whether the player has to survive a monster, or needs one to kill the enemy.
func (d idea) monstersMatter() bool {
	if d.Goal.Survive {
		return d.MonstersThreaten
	}
	return d.SpellDamage < d.EnemyHP && !d.Sick.Enemy && !d.Spells().Has(duel.FingerOfDeath)
}

// Spells returns every spell that the player casts.
func (d idea) Spells() spells.Set {
	var cast spells.Set
	for _, one := range slices.Concat(d.Plays...) {
		cast |= spells.SetOf(one.Spell)
	}
	return cast
}

// commonplace holds the attacks that the enemy can make at almost any time.
var commonplace = spells.SetOf(duel.Stab, duel.Missile)

// String describes the solution: the goal, the player's spells turn by turn, who is bound or sick at the start, and
// whether monsters matter. For a survival it adds the enemy's attacks, apart from stabs and Missiles.
func (d idea) String() string {
	var turns []string
	for _, plays := range d.Plays {
		turns = append(turns, fmt.Sprint(plays))
	}
	if d.Goal.Survive && d.Sick.Player { // The cure is the point, whatever else the enemy does.
		return fmt.Sprintf("%v: %s while sick", d.Goal, strings.Join(turns, " "))
	}
	text := fmt.Sprintf("%v: %s bound=%v sick=%v monsters=%t",
		d.Goal, strings.Join(turns, " "), d.Bound, d.Sick, d.monstersMatter())
	if d.Goal.Survive {
		return fmt.Sprintf("%s against %v", text, (d.Threats &^ commonplace).List())
	}
	return text
}

// isNearDuplicateOf reports whether two puzzles are too alike for both to be offered. They are if they come from the
// same duel, or have the same solution as [idea.String] describes it, or have the same goal and the same four prefixes.
func (d idea) isNearDuplicateOf(other idea) bool {
	return d.opening == other.opening ||
		d.Goal == other.Goal && (d.hands == other.hands || d.String() == other.String())
}
