package narrate

import (
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
)

// A Teller speaks to the owner of a view.
type Teller struct {
	View *duel.View
	// Label, if not nil, gives the name of every being, and nobody is "you".
	Label func(duel.ID) string
}

func (t Teller) isYou(id duel.ID) bool {
	return t.Label == nil && id != duel.Nobody && id == t.View.You
}

// Name returns what a being is called in the middle of a sentence: "you",
// "Red", "Red's ogre", "your goblin 2", "the fire elemental" or "nobody".
func (t Teller) Name(id duel.ID) Phrase {
	b := t.View.Being(id)
	if b == nil {
		return Words("nobody")
	}
	span := Span{Style: BeingName, Side: id}
	if b.Kind != duel.Wizard {
		span.Side = b.Master
	}
	switch {
	case t.Label != nil:
		span.Text, span.verbatim = t.Label(id), true
	case t.isYou(id):
		span.Text = "you"
	case b.Kind == duel.Wizard:
		span.Text, span.verbatim = b.Name, true
	case b.Master == duel.Nobody:
		span.Text = "the " + t.Monster(b)
	case t.isYou(b.Master):
		span.Text = "your " + t.Monster(b)
	default:
		span.Text, span.verbatim = t.View.Being(b.Master).Name+"'s "+t.Monster(b), true
	}
	return Phrase{span}
}

// Monster returns a monster's kind, with a number if its master had one of that kind before it.
func (t Teller) Monster(m *duel.Being) string {
	nth := 0
	for i := range t.View.Beings {
		if b := &t.View.Beings[i]; b.ID <= m.ID && b.Kind == m.Kind && b.Master == m.Master {
			nth++
		}
	}
	if nth == 1 || m.Kind.IsElemental() {
		return KindName(m.Kind)
	}
	return KindName(m.Kind) + " " + strconv.Itoa(nth)
}

// Whose returns the possessive of Name.
func (t Teller) Whose(id duel.ID) Phrase {
	name := t.Name(id)
	if t.isYou(id) {
		name[0].Text = "your"
		return name
	}
	return Say("{}'s", name)
}

// does returns a being's name and a verb that agrees with it, given the verb's form for "you".
func (t Teller) does(id duel.ID, verb string) Phrase {
	switch {
	case t.isYou(id):
	case verb == "are":
		verb = "is"
	case verb == "have":
		verb = "has"
	case verb == "vanish":
		verb += "es"
	default:
		verb += "s"
	}
	return Say("{} "+verb, t.Name(id))
}

// Tell returns the sentence for an event, or nil if it needs none. The view
// must be as it was just before the event.
func (t Teller) Tell(event duel.Event) Phrase { return t.tell(event).Capital() }

func (t Teller) tell(event duel.Event) Phrase {
	switch e := event.(type) {
	case duel.TurnBegan:
		return t.turnBegan(e)
	case duel.Gestured:
		return t.gestured(e)
	case duel.Cast:
		return t.cast(e)
	case duel.Banked:
		return t.banked(e)
	case duel.BankEmptied:
		if e.Cause == duel.CauseUsed {
			return Say("{} the banked spell.", t.does(e.Wizard, "release"))
		}
		return Say("{} banked spell is lost{}.", t.Whose(e.Wizard), blame(" to {}", e.Cause))
	case duel.Summoned:
		if e.Kind.IsElemental() {
			return Words(withArticle(KindName(e.Kind)) + " appears, and serves nobody.")
		}
	case duel.MasterChanged:
		return Say("{} now serves {}.", t.Name(e.Monster), t.Name(e.Master))
	case duel.Allied:
		return Say("{} on {} team.", t.does(e.Wizard, "are"), t.Whose(e.With))
	case duel.Enchanted:
		return t.enchanted(e)
	case duel.Disenchanted:
		return t.disenchanted(e)
	case duel.HistoryBroken:
		return Say("{} gestures so far no longer count.", t.Whose(e.Wizard))
	case duel.StormHit:
		return t.stormHit(e)
	case duel.Attacked:
		return t.attacked(e)
	case duel.Fell:
		return t.fell(e)
	case duel.Rose:
		return Say("{} from the dead.", t.does(e.Being, "rise"))
	case duel.Forfeited:
		return Say("{} up, and will leave at the end of the turn.", t.does(e.Wizard, "give"))
	case duel.TurnEnded:
		return t.countdown()
	case duel.Ended:
		if len(e.Winners) == 0 && slices.ContainsFunc(t.View.Wizards(), func(b duel.Being) bool { return b.State == duel.Alive }) && t.View.Limit > 0 {
			return Words("The turn limit is reached, so the duel is a draw.")
		}
		return t.Result(e.Winners)
	case duel.Noted:
		return verbatim(e.Text)
	}
	return nil
}

func (t Teller) turnBegan(e duel.TurnBegan) Phrase {
	switch e.Phase {
	case duel.NormalTurn:
		return nil
	case duel.HasteTurn:
		return Say("Haste gives an extra set of gestures to {}.", t.List(e.Actors))
	default:
		return Say("Time stands still for all but {}.", t.List(e.Actors))
	}
}

func (t Teller) gestured(e duel.Gestured) Phrase {
	name := func(hand duel.Hand) string { return strings.ToLower(GestureName(e.Gestures.Of(hand))) }
	switch e.Forced {
	case duel.NoHand:
		return nil
	case duel.BothHands:
		return Say("{} hands are forced: "+name(duel.Left)+" and "+name(duel.Right)+".", t.Whose(e.Wizard))
	default:
		return Say("{} "+e.Forced.String()+" hand is forced: "+name(e.Forced)+".", t.Whose(e.Wizard))
	}
}

func (t Teller) banked(e duel.Banked) Phrase {
	spell := Words("a spell")
	if e.Spell != duel.NoSpell {
		spell = Spell(e.Spell)
	}
	if t.View.Being(e.Wizard).HasBank {
		return Say("{} {} in place of the last.", t.does(e.Wizard, "bank"), spell)
	}
	return Say("{} {}.", t.does(e.Wizard, "bank"), spell)
}

// Result says who won.
func (t Teller) Result(winners []duel.ID) Phrase {
	switch len(winners) {
	case 0:
		return Words("The duel is a draw.")
	case 1:
		return Say("{} the duel.", t.does(winners[0], "win")).Capital()
	default:
		return Say("{} win the duel.", t.List(winners)).Capital()
	}
}

// List names several beings, with "and" before the last.
func (t Teller) List(ids []duel.ID) Phrase {
	var p Phrase
	for i, id := range ids {
		switch i {
		case 0:
			p = t.Name(id)
		case len(ids) - 1:
			p = Say("{} and {}", p, t.Name(id))
		default:
			p = Say("{}, {}", p, t.Name(id))
		}
	}
	return p
}

// blame fills the template with the spell that a cause blames. It returns nil for any other cause.
func blame(template string, cause duel.Cause) Phrase {
	if s := cause.Spell(); s != duel.NoSpell {
		return Say(template, Spell(s))
	}
	return nil
}
