package online

// This file words ratings, terms and results.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubwire"
)

// joinFacts joins those of some short texts that are not empty.
func joinFacts(facts ...string) string {
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}

// ratingText returns a rating's value, with a question mark while it is provisional. It returns "" for nil.
func ratingText(rating *clubwire.Rating) string {
	switch {
	case rating == nil:
		return ""
	case rating.Provisional:
		return strconv.Itoa(rating.Value) + "?"
	default:
		return strconv.Itoa(rating.Value)
	}
}

// ratingUnder returns a person's rating under a rule set, or nil.
func ratingUnder(person clubwire.Person, rules duel.Rules) *clubwire.Rating {
	if rating, ok := person.RatingFor(rules); ok {
		return &rating
	}
	return nil
}

// rankText says that a person is a guest or has no rating, or gives his rating under the rules that he plays most.
func rankText(person clubwire.Person) string {
	switch {
	case person.Guest:
		return "Guest"
	case len(person.Ratings) == 0:
		return "No rating yet"
	default:
		rating := slices.MaxFunc(person.Ratings, func(a, b clubwire.Rating) int { return a.Duels - b.Duels })
		return "Rated " + ratingText(&rating)
	}
}

func adminText(person clubwire.Person) string { return textIf(person.Admin, "Admin") }

func textIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// termsText returns a text such as "Rated · Classic · 3 days a turn".
func termsText(terms clubwire.Terms) string {
	stakes, seconds := "Unrated", terms.TurnSeconds
	if terms.Rated {
		stakes = "Rated"
	}
	if terms.IsSlow() {
		seconds = terms.DaysPerTurn * 24 * 60 * 60
	}
	return joinFacts(stakes, narrate.DescribeRules(terms.Rules), narrate.FormatDuration(float64(seconds))+" a turn")
}

// RatingChangeText returns a text such as "1662? (+162)", or "" if the duel has not changed the player's rating.
// Whether that rating was provisional is known only while it is still his.
func RatingChangeText(player clubwire.Player) string {
	change := player.Change
	if change == nil {
		return ""
	}
	after := clubwire.Rating{Value: change.After, Provisional: player.HasRatingFromDuel() && player.Rating.Provisional}
	return fmt.Sprintf("%s (%s)", ratingText(&after), narrate.FormatSigned(change.After-change.Before))
}

func duelNumber(id int) string { return fmt.Sprintf("Duel\u00a0%d", id) }
