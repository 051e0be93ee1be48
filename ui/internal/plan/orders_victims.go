package plan

// This file holds the part of an ordersForm that concerns the victims of monsters.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// A commandedMonster is a monster, or a hand's new monster, that will obey the player if the turn goes as planned.
type commandedMonster struct {
	monster duel.Target
	// name is what the monster's field calls it.
	name string
	// proposed is its victim unless the player chooses another.
	proposed duel.Target
}

// ownMonsters returns the monsters that the player has now and can give orders to. Each keeps its standing victim,
// unless that one has fallen.
func (f ordersForm) ownMonsters() []commandedMonster {
	player := f.plan.player
	var monsters []commandedMonster
	for _, target := range f.legal.Monsters {
		if !player.isMasterOf(target) {
			continue
		}
		victim := player.view.Being(target.Being).StandingVictim
		if victim != duel.Nobody {
			victim = spells.UsualVictim(player.roster(), player.id(), victim)
		}
		name := f.plan.TargetName(target).String()
		monsters = append(monsters, commandedMonster{monster: target, name: name, proposed: duel.Target{Being: victim}})
	}
	return monsters
}

// newMonsters returns the monsters that the planned spells would summon for the player or charm, and that take orders.
func (f ordersForm) newMonsters() []commandedMonster {
	var monsters []commandedMonster
	for _, cast := range f.casts() {
		gained, ok := f.monsterGainedBy(cast)
		isListed := slices.ContainsFunc(monsters, func(m commandedMonster) bool { return m.monster == gained.monster })
		if ok && !isListed && f.takesOrders(gained.monster) && !f.plan.player.isMasterOf(gained.monster) {
			monsters = append(monsters, gained)
		}
	}
	return monsters
}

// monsterGainedBy returns the monster that a spell would give the player, if there is one. Charm Monster leaves the
// victim as it is, so the plan proposes to turn a charmed monster on the enemy whom it served.
func (f ordersForm) monsterGainedBy(cast orderedCast) (commandedMonster, bool) {
	player := f.plan.player
	gained := commandedMonster{proposed: duel.Target{Being: spells.NextOpponent(player.roster(), player.id())}}
	switch {
	case cast.isBanked || cast.subject == duel.Target{}:
		return gained, false
	case spells.IsSummons(cast.spell) && cast.hand != duel.NoHand:
		gained.monster = duel.Target{Being: player.id(), Hand: cast.hand}
		gained.name = f.plan.TargetName(gained.monster).String()
		return gained, player.ownerOf(cast.subject) == player.id()
	case cast.spell == duel.CharmMonster:
		gained.monster = cast.subject
		gained.name = "charmed " + f.kindName(cast.subject)
		if owner := player.ownerOf(cast.subject); slices.Contains(player.enemies(), owner) {
			gained.proposed.Being = owner
		}
		return gained, true
	default:
		return gained, false
	}
}

// kindName names a monster, or a hand's new monster, without its master.
func (f ordersForm) kindName(monster duel.Target) string {
	if monster.Hand != duel.NoHand {
		return f.plan.newMonsterName(monster)
	}
	return f.plan.player.narrator().MonsterName(f.plan.player.view.Being(monster.Being))
}

// takesOrders reports whether a target can be given a victim, and may be a monster that heeds one.
func (f ordersForm) takesOrders(target duel.Target) bool {
	obeys := func(kind duel.Kind) bool { return !kind.IsElemental() }
	return slices.Contains(f.legal.Monsters, target) && slices.ContainsFunc(f.plan.kindsOf(target), obeys)
}

func (f ordersForm) commandedMonsters() []commandedMonster {
	return append(f.newMonsters(), f.ownMonsters()...)
}

// otherMonsters returns the monsters and hands that take orders, but are not expected to obey the player.
func (f ordersForm) otherMonsters() []duel.Target {
	commanded := f.commandedMonsters()
	return slices.DeleteFunc(slices.Clone(f.targets), func(target duel.Target) bool {
		isCommanded := slices.ContainsFunc(commanded, func(m commandedMonster) bool { return m.monster == target })
		return isCommanded || !f.takesOrders(target)
	})
}

// chosenVictim returns the victim that the player has chosen for a monster, or nil.
func (f ordersForm) chosenVictim(monster duel.Target) *duel.Target {
	return chosenAmong(f.plan.victims, orderKey{monster: monster}, f.targets)
}

func (f ordersForm) victimOf(m commandedMonster) duel.Target {
	if chosen := f.chosenVictim(m.monster); chosen != nil {
		return *chosen
	}
	return m.proposed
}

// victimOrders returns the orders to monsters. One of the player's own that keeps its standing victim needs none.
func (f ordersForm) victimOrders() []duel.VictimOrder {
	player := f.plan.player
	var orders []duel.VictimOrder
	for _, m := range f.commandedMonsters() {
		victim := f.victimOf(m)
		standing := duel.Target{Being: player.view.Being(m.monster.Being).StandingVictim}
		if !player.isMasterOf(m.monster) || victim != standing {
			orders = append(orders, duel.VictimOrder{Monster: m.monster, Victim: victim})
		}
	}
	for _, monster := range f.otherMonsters() {
		if victim := f.chosenVictim(monster); victim != nil {
			orders = append(orders, duel.VictimOrder{Monster: monster, Victim: *victim})
		}
	}
	return orders
}

// victimFields returns a field for each of the monsters.
func (f ordersForm) victimFields(monsters []commandedMonster) []Field {
	var fields []Field
	for _, m := range monsters {
		key := orderKey{monster: m.monster}
		aim := Aim{
			From:  m.monster,
			To:    f.victimOf(m),
			Legal: f.targets,
			Set:   func(target duel.Target) { f.plan.victims[key] = target },
		}
		label := narrate.Text(m.name + " attacks").Capitalised().String()
		field := withAim(Field{Key: key.String(), Label: label}, aim, f.plan.player.narrator())
		field.Value = f.victimName(aim.From, aim.To).Capitalised()
		fields = append(fields, field)
	}
	return fields
}

func (f ordersForm) victimName(monster, victim duel.Target) narrate.Phrase {
	if victim == monster {
		return narrate.Text("itself")
	}
	return f.plan.TargetName(victim)
}

// otherMonsterFields returns a field for each monster that the player would gain only by surprise, as through a mirror.
func (f ordersForm) otherMonsterFields() []Field {
	const noOrder = "No order"
	var fields []Field
	for _, monster := range f.otherMonsters() {
		key, victim := orderKey{monster: monster}, f.chosenVictim(monster)
		field := Field{
			Key:     key.String(),
			Label:   "If you gain " + f.plan.TargetName(monster).String(),
			Value:   narrate.Text(noOrder),
			IsMinor: victim == nil,
		}
		if victim != nil {
			field.Value = narrate.Format("Attack {}", f.victimName(monster, *victim))
		}
		field = f.withOptionalTarget(field, noOrder, victim, func(target *duel.Target) {
			setOrDelete(f.plan.victims, key, target)
		})
		field.Groups[0].Title = "It attacks"
		fields = append(fields, field)
	}
	return fields
}
