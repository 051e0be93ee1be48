package narrate

// This file words what the people at a table say, and their score.

import (
	"cmp"
	"slices"
	"strconv"

	"spellcast/duel"
)

// ChatLine returns a chat message with its speaker's name in front.
func ChatLine(chat duel.Chat) Phrase {
	speaker := Span{Text: chat.Name, Style: BeingName, Side: chat.Wizard}
	if chat.Wizard == duel.Nobody {
		speaker.Text += " (watching)"
	}
	return Phrase{speaker, {Text: ": "}, {Text: chat.Text, Style: Message}}
}

// HasScore reports whether anybody who is seated at a table has won or drawn a duel there.
func HasScore(table duel.Table) bool {
	return slices.ContainsFunc(table.Seats, func(sitter duel.Sitter) bool { return sitter.Wins+sitter.Draws > 0 })
}

// Scores words the wins at a table in several ways, from the fullest to the shortest. The fullest names every player,
// the leader first, as in "Wins: Ann 2, Bob 1 · 1 draw". Each later one leaves out one more player. The draws are
// given only if every player has had as many.
func Scores(table duel.Table) []Phrase {
	var wizards []duel.ID
	for i, sitter := range table.Seats {
		if sitter.Name != "" {
			wizards = append(wizards, duel.ID(i+1))
		}
	}
	if wizards == nil {
		return nil
	}
	sitterOf := func(wizard duel.ID) duel.Sitter { return table.Seats[wizard-1] }
	slices.SortStableFunc(wizards, func(a, b duel.ID) int { return cmp.Compare(sitterOf(b).Wins, sitterOf(a).Wins) })

	var draws Phrase
	count := sitterOf(wizards[0]).Draws
	differs := func(wizard duel.ID) bool { return sitterOf(wizard).Draws != count }
	if count > 0 && !slices.ContainsFunc(wizards, differs) {
		draws = Text(" · " + Count(count, "draw"))
	}
	var scores []Phrase
	var wins Phrase
	separator := "Wins: "
	for i, wizard := range wizards {
		name := Span{Text: sitterOf(wizard).Name, Style: BeingName, Side: wizard}
		wins = append(wins, Span{Text: separator}, name, Span{Text: " " + strconv.Itoa(sitterOf(wizard).Wins)})
		separator = ", "
		ending := draws
		if rest := len(wizards) - 1 - i; rest > 0 {
			ending = Text(" and " + Count(rest, "other"))
		}
		scores = append(scores, slices.Concat(wins, ending))
	}
	slices.Reverse(scores)
	return scores
}
