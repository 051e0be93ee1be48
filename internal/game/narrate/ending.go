package narrate

import (
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// Outcomes returns the ways to say who beat whom in a finished duel and in how many turns, the fullest first.
func (n Narrator) Outcomes() []Phrase {
	winners, turns := n.View.Winners, Count(n.View.Now().Turn, "turn")
	if len(winners) == 0 {
		return []Phrase{Text("Nobody wins, after " + turns)}
	}
	var losers []duel.ID
	for _, wizard := range n.View.Wizards() {
		if !slices.Contains(winners, wizard.ID) {
			losers = append(losers, wizard.ID)
		}
	}
	namedWinners := Format("{} beat", n.NameList(winners))
	team := Text(fmt.Sprintf("a team of %d beats", len(winners)))
	if len(winners) == 1 {
		namedWinners = n.nameAndVerb(winners[0], "beat")
		team = namedWinners
	} else if slices.ContainsFunc(winners, n.isYou) {
		team = Text("your team beats")
	}
	counted := Text(Count(len(losers), "wizard"))
	template := "{} {} in " + turns
	return []Phrase{
		Format(template, namedWinners, n.NameList(losers)).Capitalised(),
		Format(template, namedWinners, counted).Capitalised(),
		Format(template, team, counted).Capitalised(),
	}
}

// An Ending says what brought a duel to its end.
type Ending struct {
	// Heading is "The killing blow" if Blow has a source.
	Heading string
	// Name is that of the spell, the monster or whatever else ended the duel.
	Name string
	// When gives the turn and, for a spell, the hand.
	When string
	// Sentence says who did what to whom, and names every blow if there were several.
	Sentence Phrase
	// Blow is the greatest of the blows that killed. It is zero if nobody was killed, or if the blow is not known.
	Blow damage.Total
	// Steps is the sequence of gestures of the blow's spell. It is nil if the blow was not a spell.
	Steps []hands.Step
	// Wizard is the wizard whose fall ended the duel, or Nobody.
	Wizard duel.ID
}

// Ending describes the end of a finished duel, given a ledger of all its events.
func (n Narrator) Ending(ledger *damage.Ledger) Ending {
	lastTurn := n.View.Now().Turn
	ending := Ending{Heading: "How it ended", When: fmt.Sprintf("turn %d", lastTurn)}
	fall, hasFall := ledger.DecidingFall(n.View)
	if !hasFall {
		ending.Name, ending.Sentence = "Called off", Text("The server ended the duel.")
		if len(n.View.Winners) == 0 && n.View.Limit > 0 && lastTurn >= n.View.Limit {
			ending.Name, ending.Sentence = "The turn limit", Text("The duel ran out of turns.")
		}
		return ending
	}

	ending.Wizard = fall.Wizard
	ending.When = fmt.Sprintf("turn %d", fall.Turn)
	ending.Sentence = Format("{}.", n.fallClause(fall))
	switch {
	case len(fall.Blows) > 0:
		ending.Heading = "The killing blow"
		ending.Blow = fall.Blows[0]
		ending.Name = SourceTitle(ending.Blow)
		ending.When = n.whenStruck(ending.Blow, fall.Turn)
		if sequences := n.rules().Matcher().Sequences(ending.Blow.Spell); len(sequences) > 0 {
			ending.Steps = sequences[0] // No spell that kills has a second sequence.
		}
	case fall.Cause == duel.CauseForfeit:
		ending.Name = "Forfeit"
	case fall.State == duel.Surrendered:
		ending.Name = "Surrender"
		if fall.Forcing.Spell != duel.NoSpell {
			ending.Sentence = Format("{}: {}.", n.fallClause(fall), forcingClause(fall.Forcing))
		}
	default:
		ending.Name = "A death"
		ending.Sentence = Format("{}. The server does not say how.", n.fallClause(fall))
	}
	return ending
}

// forcingClause says which palms of a surrender a mind spell made.
func forcingClause(forcing damage.Forcing) Phrase {
	if forcing.Hand == duel.BothHands {
		return Format("{} made both hands palms", Spell(forcing.Spell))
	}
	return Format("{} forced the "+forcing.Hand.String()+" palm", Spell(forcing.Spell))
}

// whenStruck says in which turn a blow was struck, and with which hand. The victim fell in the given turn.
func (n Narrator) whenStruck(blow damage.Total, fallTurn int) string {
	if blow.Spell == duel.NoSpell {
		return fmt.Sprintf("turn %d", fallTurn)
	}
	casting := blow.Latest
	when := fmt.Sprintf("turn %d", casting.Turn)
	if casting.Turn < fallTurn {
		when = "cast in " + when
	}
	switch {
	case blow.Hits > 1:
		return when + ", " + times(blow.Hits)
	case n.hasUnseenCaster(blow):
		return when + ", caster unseen"
	case casting.Released:
		return when + ", from the bank"
	case casting.Hand == duel.BothHands || spells.IsTwoHanded(blow.Spell):
		return when + ", both hands"
	case casting.Hand == duel.NoHand:
		return when + ", hand unseen"
	default:
		return fmt.Sprintf("%s, %v hand", when, casting.Hand)
	}
}

// times returns "twice", "3 times" and so on, for a count of at least 2.
func times(count int) string {
	if count == 2 {
		return "twice"
	}
	return fmt.Sprintf("%d times", count)
}

// SourceTitle names the source of a total as a heading, such as "Ogre", "2 goblins" or "Mirrored Fireball".
func SourceTitle(total damage.Total) string {
	switch {
	case len(total.Monsters) > 1:
		return Count(len(total.Monsters), KindName(total.Kind))
	case total.Spell == duel.Stab:
		return spells.Name(duel.Stab)
	default:
		return weaponName(total).Capitalised().String()
	}
}

// SourceLabel is like [SourceTitle], but also says how often a spell hit, as in "Fireball, twice". One storm hits many
// wizards, so its hits are not counted.
func SourceLabel(total damage.Total) string {
	if total.Spell == duel.NoSpell || spells.IsStorm(total.Spell) || total.Hits < 2 {
		return SourceTitle(total)
	}
	return SourceTitle(total) + ", " + times(total.Hits)
}

// SelfInflictedLabel is like [SourceLabel], for damage that a wizard did to himself.
func SelfInflictedLabel(total damage.Total) string {
	return SourceTitle(total) + ", on self"
}

// DealerName names a wizard who dealt damage as a heading. For Nobody, it names the monsters that had no master, and
// the casters whom the viewer did not see.
func (n Narrator) DealerName(dealer damage.Dealer) Phrase {
	if dealer.Wizard != duel.Nobody {
		return n.Name(dealer.Wizard).Capitalised()
	}
	name := "Elementals"
	if slices.ContainsFunc(dealer.Dealt, func(total damage.Total) bool { return !total.Kind.IsElemental() }) {
		name = "Others"
	}
	if !slices.ContainsFunc(dealer.Dealt, func(total damage.Total) bool { return !n.hasUnseenCaster(total) }) {
		name = "Unseen casters"
	}
	return Phrase{{Text: name, Style: BeingName}}
}

// MayHaveDealtMore reports whether a wizard may be behind some of the damage whose caster the viewer did not see.
func (n Narrator) MayHaveDealtMore(ledger *damage.Ledger, wizard duel.ID) bool {
	hasUnseenDamage := slices.ContainsFunc(ledger.DealtBy(duel.Nobody).Dealt, n.hasUnseenCaster)
	return hasUnseenDamage && wizard != duel.Nobody && views.HasUnseenMove(n.View.Being(wizard))
}

// SourceList lists all of a dealer's sources with their amounts, as in "Fireball 10 · Goblin 3". It is empty if he did
// no damage.
func SourceList(dealer damage.Dealer) string {
	var parts []string
	for _, total := range dealer.Dealt {
		parts = append(parts, fmt.Sprintf("%s\u00a0%d", SourceTitle(total), total.Amount))
	}
	for _, total := range dealer.SelfInflicted {
		parts = append(parts, fmt.Sprintf("%s\u00a0%d", SelfInflictedLabel(total), total.Amount))
	}
	return strings.Join(parts, " · ")
}
