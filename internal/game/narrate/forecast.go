package narrate

import (
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
)

// Forecast words the forecast for a plan, to a player with that many hit points.
func Forecast(f forecast.Forecast, plan duel.Plan, hp int) Phrase {
	words := withSaferMove(describeWorst(f, hp), f, plan)
	if f.OmitsExtraTurns && (!f.Lethal || f.Safer != nil) {
		return Format("{} Extra turns may cost more.", words)
	}
	return words
}

// describeWorst returns the sentence that gives the most that the player can lose.
func describeWorst(f forecast.Forecast, hp int) Phrase {
	switch {
	case f.Lethal && f.Exact:
		return Text("You can die this turn.")
	case f.Lethal && f.CountsExtraTurn:
		return Text("An enemy's extra turn may kill you.")
	case f.Lethal:
		return Text("Your death this turn cannot be ruled out.")
	case f.CountsExtraTurn:
		return Format("Counting an extra turn, you lose at most {} of your {}.", HarmFigure(f.Worst), plainFigure(hp))
	case f.Worst > 0 && !f.Exact:
		return Format("You lose no more than {} of your {}.", HarmFigure(f.Worst), plainFigure(hp))
	case f.Worst == 0 && f.OmitsExtraTurns:
		return Text("You lose nothing for now.")
	case f.Worst == 0:
		return Text("This plan cannot cost you a hit point.")
	default:
		return Format("At worst you lose {} of your {}.", HarmFigure(f.Worst), plainFigure(hp))
	}
}

// withSaferMove returns a sentence, followed by another about the forecast's safer move if it has one.
func withSaferMove(sentence Phrase, f forecast.Forecast, plan duel.Plan) Phrase {
	if f.Safer == nil {
		return sentence
	}
	outcome := Format("at most {}", plainFigure(f.Safer.Worst))
	if f.Safer.Worst == 0 {
		outcome = Text("nothing")
	}
	change := describeChange(plan, *f.Safer)
	return Format("{} {} you lose {}.", sentence, change, outcome)
}

// describeChange says how a safer move differs from the plan, as in "With Shield".
func describeChange(plan duel.Plan, safer forecast.Alternative) Phrase {
	added, dropped := forecast.Added(plan.Spells, safer.Spells), forecast.Added(safer.Spells, plan.Spells)
	switch {
	case len(added) > 0 && len(dropped) > 0:
		return Format("With {}, and without {},", joinSpells(added), joinSpells(dropped))
	case len(added) > 0:
		return Format("With {}", joinSpells(added))
	case len(dropped) > 0:
		return Format("Without {}", joinSpells(dropped))
	default:
		return Text("With " + safer.Gestures.Left.String() + " " + safer.Gestures.Right.String() +
			" and the usual targets")
	}
}

// joinSpells names one or two spells.
func joinSpells(list []duel.Spell) Phrase {
	names := make([]Phrase, len(list))
	for i, spell := range list {
		names[i] = Spell(spell)
	}
	return List(names, "and")
}

func plainFigure(n int) Phrase {
	return Phrase{{Text: strconv.Itoa(n), Style: SpellName}}
}
