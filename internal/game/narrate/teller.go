package narrate

import (
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
)

// A Narrator speaks to the owner of a view.
type Narrator struct {
	View *duel.View
	// Label, if not nil, gives the name of every being, and nobody is "you".
	Label func(duel.ID) string
}

func (t Narrator) isYou(id duel.ID) bool {
	return t.Label == nil && id != duel.Nobody && id == t.View.You
}

// Name returns what a being is called in the middle of a sentence: "you",
// "Red", "Red's ogre", "your goblin 2", "the fire elemental" or "nobody".
func (t Narrator) Name(id duel.ID) Phrase {
	b := t.View.Being(id)
	if b == nil {
		return Text("nobody")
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
		span.Text = "the " + t.MonsterName(b)
	case t.isYou(b.Master):
		span.Text = "your " + t.MonsterName(b)
	default:
		span.Text, span.verbatim = t.View.Being(b.Master).Name+"'s "+t.MonsterName(b), true
	}
	return Phrase{span}
}

// MonsterName returns a monster's kind, with a number if its master had one of that kind before it.
func (t Narrator) MonsterName(m *duel.Being) string {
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

// Possessive returns the possessive of Name.
func (t Narrator) Possessive(id duel.ID) Phrase {
	name := t.Name(id)
	if t.isYou(id) {
		name[0].Text = "your"
		return name
	}
	return Format("{}'s", name)
}

// does returns a being's name and a verb that agrees with it, given the verb's form for "you".
func (t Narrator) does(id duel.ID, verb string) Phrase {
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
	return Format("{} "+verb, t.Name(id))
}

// Describe returns the sentence for an event, or nil if it needs none. The view
// must be as it was just before the event.
func (t Narrator) Describe(event duel.Event) Phrase { return t.tell(event).Capitalised() }

func (t Narrator) tell(event duel.Event) Phrase {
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
			return Format("{} the banked spell.", t.does(e.Wizard, "release"))
		}
		return Format("{} banked spell is lost{}.", t.Possessive(e.Wizard), blame(" to {}", e.Cause))
	case duel.Summoned:
		if e.Kind.IsElemental() {
			return Text(withArticle(KindName(e.Kind)) + " appears, and serves nobody.")
		}
	case duel.MasterChanged:
		return Format("{} now serves {}.", t.Name(e.Monster), t.Name(e.Master))
	case duel.Allied:
		return Format("{} on {} team.", t.does(e.Wizard, "are"), t.Possessive(e.With))
	case duel.Enchanted:
		return t.enchanted(e)
	case duel.Disenchanted:
		return t.disenchanted(e)
	case duel.HistoryBroken:
		return Format("{} gestures so far no longer count.", t.Possessive(e.Wizard))
	case duel.StormHit:
		return t.stormHit(e)
	case duel.Attacked:
		return t.attacked(e)
	case duel.Fell:
		return t.fell(e)
	case duel.Rose:
		return Format("{} from the dead.", t.does(e.Being, "rise"))
	case duel.Forfeited:
		return Format("{} up, and will leave at the end of the turn.", t.does(e.Wizard, "give"))
	case duel.TurnEnded:
		return t.countdown()
	case duel.Ended:
		if len(e.Winners) == 0 && slices.ContainsFunc(t.View.Wizards(), func(b duel.Being) bool { return b.State == duel.Alive }) && t.View.Limit > 0 {
			return Text("The turn limit is reached, so the duel is a draw.")
		}
		return t.Result(e.Winners)
	case duel.Noted:
		return verbatim(e.Text)
	}
	return nil
}

func (t Narrator) turnBegan(e duel.TurnBegan) Phrase {
	switch e.Phase {
	case duel.NormalTurn:
		return nil
	case duel.HasteTurn:
		return Format("Haste gives an extra set of gestures to {}.", t.List(e.Actors))
	default:
		return Format("Time stands still for all but {}.", t.List(e.Actors))
	}
}

func (t Narrator) gestured(e duel.Gestured) Phrase {
	name := func(hand duel.Hand) string { return strings.ToLower(GestureName(e.Gestures.Of(hand))) }
	switch e.Forced {
	case duel.NoHand:
		return nil
	case duel.BothHands:
		return Format("{} hands are forced: "+name(duel.Left)+" and "+name(duel.Right)+".", t.Possessive(e.Wizard))
	default:
		return Format("{} "+e.Forced.String()+" hand is forced: "+name(e.Forced)+".", t.Possessive(e.Wizard))
	}
}

func (t Narrator) banked(e duel.Banked) Phrase {
	spell := Text("a spell")
	if e.Spell != duel.NoSpell {
		spell = Spell(e.Spell)
	}
	if t.View.Being(e.Wizard).HasBank {
		return Format("{} {} in place of the last.", t.does(e.Wizard, "bank"), spell)
	}
	return Format("{} {}.", t.does(e.Wizard, "bank"), spell)
}

// Result says who won.
func (t Narrator) Result(winners []duel.ID) Phrase {
	switch len(winners) {
	case 0:
		return Text("The duel is a draw.")
	case 1:
		return Format("{} the duel.", t.does(winners[0], "win")).Capitalised()
	default:
		return Format("{} win the duel.", t.List(winners)).Capitalised()
	}
}

// List names several beings, with "and" before the last.
func (t Narrator) List(ids []duel.ID) Phrase {
	var p Phrase
	for i, id := range ids {
		switch i {
		case 0:
			p = t.Name(id)
		case len(ids) - 1:
			p = Format("{} and {}", p, t.Name(id))
		default:
			p = Format("{}, {}", p, t.Name(id))
		}
	}
	return p
}

// blame fills the template with the spell that a cause blames. It returns nil for any other cause.
func blame(template string, cause duel.Cause) Phrase {
	if s := cause.Spell(); s != duel.NoSpell {
		return Format(template, Spell(s))
	}
	return nil
}
