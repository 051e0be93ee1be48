package narrate

import (
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
)

// A Narrator words a duel for one viewer. It calls the viewer's wizard "you", unless Label is set.
type Narrator struct {
	View *duel.View
	// Label, if not nil, supplies the name of every being, including the viewer's wizard.
	Label func(duel.ID) string
}

func (n Narrator) rules() *rulesets.Ruleset { return rulesets.Of(n.View) }

// isYou reports whether the narrator addresses a being as "you".
func (n Narrator) isYou(id duel.ID) bool {
	return n.Label == nil && id != duel.Nobody && id == n.View.You
}

// Name returns what a being is called in the middle of a sentence: "you", "Red", "Red's ogre", "your goblin 2",
// "the fire elemental" or "nobody". The phrase has exactly one span.
func (n Narrator) Name(id duel.ID) Phrase {
	being := n.View.Being(id)
	if being == nil {
		return Text("nobody")
	}
	span := Span{Style: BeingName, Side: id}
	if being.Kind != duel.Wizard {
		span.Side = being.Master
	}
	switch {
	case n.Label != nil:
		span.Text = n.Label(id)
		span.verbatim = true
	case n.isYou(id):
		span.Text = "you"
	case being.Kind == duel.Wizard:
		span.Text = being.Name
		span.verbatim = true
	case being.Master == duel.Nobody:
		span.Text = "the " + n.MonsterName(being)
	case n.isYou(being.Master):
		span.Text = "your " + n.MonsterName(being)
	default:
		span.Text = n.View.Being(being.Master).Name + "'s " + n.MonsterName(being)
		span.verbatim = true
	}
	return Phrase{span}
}

// MonsterName returns a monster's kind, such as "goblin". If its master has older monsters of that kind, alive or
// not, the name is numbered, as in "goblin 2". An elemental is never numbered.
func (n Narrator) MonsterName(monster *duel.Being) string {
	ordinal := 0
	for i := range n.View.Beings {
		other := &n.View.Beings[i]
		if other.ID <= monster.ID && other.Kind == monster.Kind && other.Master == monster.Master {
			ordinal++
		}
	}
	if ordinal == 1 || monster.Kind.IsElemental() {
		return KindName(monster.Kind)
	}
	return KindName(monster.Kind) + " " + strconv.Itoa(ordinal)
}

// Possessive returns the possessive form of [Narrator.Name], such as "your" or "Red's".
func (n Narrator) Possessive(id duel.ID) Phrase {
	name := n.Name(id)
	if n.isYou(id) {
		name[0].Text = "your"
		return name
	}
	return Format("{}'s", name)
}

// nameAndVerb returns a being's name followed by a verb that agrees with it, such as "you cast" or "Red casts".
// The verb is given in the form that follows "you".
func (n Narrator) nameAndVerb(id duel.ID, verb string) Phrase {
	if !n.isYou(id) {
		verb = thirdPerson(verb)
	}
	return Format("{} "+verb, n.Name(id))
}

// victimName names the victim of a monster, who may be the monster itself.
func (n Narrator) victimName(monster, victim duel.ID) Phrase {
	if victim == monster {
		return Text("itself")
	}
	return n.Name(victim)
}

// StandingOrder returns a sentence that says whom a monster attacks until it gets another order. It returns nil for a
// being that has no such order, because of its kind or state or because the rules have none.
func (n Narrator) StandingOrder(being *duel.Being) Phrase {
	if !n.rules().TakesOrders() || being.Master == duel.Nobody || being.State != duel.Alive {
		return nil
	}
	if victim := n.View.Being(being.StandingVictim); victim == nil || victim.State != duel.Alive {
		return Text("It has no victim until it gets an order.")
	}
	return Format("Its standing victim is {}.", n.victimName(being.ID, being.StandingVictim))
}

// NameList names several beings, as in "you, Red and Green".
func (n Narrator) NameList(ids []duel.ID) Phrase {
	names := make([]Phrase, len(ids))
	for i, id := range ids {
		names[i] = n.Name(id)
	}
	return List(names, "and")
}

// Result returns a sentence that says who won the duel. A duel with no winners is a draw.
func (n Narrator) Result(winners []duel.ID) Phrase {
	switch len(winners) {
	case 0:
		return Text("The duel is a draw.")
	case 1:
		return Format("{} the duel.", n.nameAndVerb(winners[0], "win")).Capitalised()
	default:
		return Format("{} win the duel.", n.NameList(winners)).Capitalised()
	}
}
