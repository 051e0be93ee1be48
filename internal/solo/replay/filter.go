package replay

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
)

// A RulesKind is a rule set's variant, and whether it has house rules.
type RulesKind uint8

// The kinds of rules. The zero RulesKind is that of a file that cannot be read.
const (
	Classic RulesKind = iota + 1
	ClassicWithHouseRules
	Warlocks
	WarlocksWithHouseRules
)

func rulesKindOf(options rulesets.Options) RulesKind {
	hasHouseRules := options != options.WithoutHouseRules()
	switch {
	case options.Warlocks && hasHouseRules:
		return WarlocksWithHouseRules
	case options.Warlocks:
		return Warlocks
	case hasHouseRules:
		return ClassicWithHouseRules
	default:
		return Classic
	}
}

// These values of [Filter.Opponent] stand for many opponents. No bot has such an id.
const (
	AnyPerson = "any person"
	AnyBot    = "any bot"
)

// A Filter chooses among past duels. The zero Filter accepts them all.
type Filter struct {
	// Search holds words that must all be found, in any letter case and with or without accents: anywhere in a wizard's
	// name, or at the start of a word of the date, the rules or the result.
	Search string
	// Result is the result to accept, if HasResult is true.
	Result    Result
	HasResult bool
	// Opponent, unless it is empty, is AnyPerson, AnyBot or the id of a bot. At least one opponent must be such.
	Opponent string
	// Rules, unless it is zero, is the kind of rules to accept.
	Rules RulesKind
}

// Select returns the indexes of the summaries that the filter accepts, in order.
func (f Filter) Select(summaries []Summary) []int {
	terms := strings.Fields(foldForSearch(f.Search))
	var selected []int
	for i := range summaries {
		s := &summaries[i]
		lacksTerm := func(term string) bool { return !s.hasTerm(term) }
		switch {
		case f.HasResult && s.Result != f.Result:
		case f.Rules != 0 && s.RulesKind != f.Rules:
		case f.Opponent != "" && !s.hasOpponent(f.Opponent):
		case slices.ContainsFunc(terms, lacksTerm):
		default:
			selected = append(selected, i)
		}
	}
	return selected
}

// hasOpponent reports whether one of the player's opponents fits a value of [Filter.Opponent]. If the player had no
// wizard, every wizard counts.
func (s *Summary) hasOpponent(wanted string) bool {
	for i, seat := range s.Header.Seats {
		isOwnSide := s.Player != duel.Nobody &&
			(duel.ID(i+1) == s.Player || seat.Team != 0 && seat.Team == s.Seat(s.Player).Team)
		fits := wanted == BotID(seat.Bot) || wanted == AnyPerson && seat.Bot == "" || wanted == AnyBot && seat.Bot != ""
		if fits && !isOwnSide {
			return true
		}
	}
	return false
}

// BotID returns the id in a seat's level of bot, which is "archmage" for "archmage:300".
func BotID(level string) string {
	id, _, _ := strings.Cut(level, ":")
	return id
}

// hasTerm reports whether one folded word of a search is found in the summary. A number of one or two digits must be a
// whole word, so that "1 Dec" does not find the 15th, or every duel that began after ten o'clock.
func (s *Summary) hasTerm(term string) bool {
	const maxDayDigits = 2
	if len(term) <= maxDayDigits && strings.Trim(term, "0123456789") == "" {
		return strings.Contains(s.searchWords, " "+term+" ")
	}
	return strings.Contains(s.searchNames, term) || strings.Contains(s.searchWords, " "+term)
}

// resultWords holds the words by which each result is found.
var resultWords = map[Result]string{
	Unreadable: "unreadable damaged",
	Unfinished: "unfinished",
	Won:        "won wins victory victories",
	Lost:       "lost losses defeats",
	Drawn:      "drawn draws",
	Decided:    "finished",
}

// MarkHadHints notes that the player won the duel with the help of hints.
func (s *Summary) MarkHadHints() {
	s.HadHints = true
	s.searchWords += "with hints "
}

// indexForSearch fills in the text that a filter searches.
func (s *Summary) indexForSearch() {
	var names []string
	for _, seat := range s.Header.Seats {
		names = append(names, seat.Name, seat.Bot)
	}
	words := []string{resultWords[s.Result], s.Rules}
	if s.RulesKind == Classic {
		words = append(words, narrate.VariantName(rulesets.Options{}))
	}
	if s.Header.Began.IsZero() {
		names = append(names, s.FileName())
	} else {
		words = append(words, s.Header.Began.Local().Format("Monday 2 02 January 2006-01-02 15:04 3:04"))
	}
	if s.Err == nil {
		words = append(words, "against")
	}
	s.searchNames = foldForSearch(strings.Join(names, " "))
	s.searchWords = " " + foldForSearch(strings.Join(words, " ")) + " " + s.searchNames + " "
}

// foldForSearch returns a text in one letter case, without its accents, and with spaces for its commas.
func foldForSearch(text string) string {
	simplify := func(r rune) rune {
		switch {
		case r == ',':
			return ' '
		case unicode.Is(unicode.Diacritic, r) && unicode.Is(unicode.Mn, r):
			return -1
		default:
			return r
		}
	}
	return strings.Map(simplify, cases.Fold().String(norm.NFKD.String(text)))
}
