package pages

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"

	"spellcast/duel"
	"spellcast/internal/club/store"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
)

var errUnratedRules = notFound("No such leaderboard",
	"Ratings are kept for the classic rules and the Warlocks rules, without house rules.")

// A leaderboardPage is one page of the ratings under one rule set.
type leaderboardPage struct {
	Tabs  []rulesTab
	Rows  []leaderboardRow
	Pager pager
	// HasProvisional is true if any of the rows has a provisional rating.
	HasProvisional bool
}

// A rulesTab leads to the leaderboard of one rule set.
type rulesTab struct {
	Label, URL string
	IsCurrent  bool
}

type leaderboardRow struct {
	Rank   int
	Person person
	Points int
	Rating store.Rating
}

func (s *Site) serveLeaderboard(w http.ResponseWriter, r *http.Request) error {
	rated, err := s.options.Store.RatedRules()
	if err != nil {
		return err
	}
	rules, err := chooseRules(duel.Rules(r.URL.Query().Get("rules")), rated)
	if err != nil {
		return err
	}
	ranked, pager, err := readPage(r, rulesQuery(rules), func(skip, limit int) ([]store.Ranked, error) {
		return s.options.Store.Leaderboard(rules, skip, limit)
	})
	if err != nil {
		return err
	}

	root := rootOf(r)
	page := leaderboardPage{Pager: pager}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(rated, rules)))) {
		tab := rulesTab{Label: narrate.DescribeRules(name), URL: leaderboardURL(root, name), IsCurrent: name == rules}
		page.Tabs = append(page.Tabs, tab)
	}
	for i, line := range ranked {
		page.Rows = append(page.Rows, leaderboardRow{
			Rank:   pager.Skipped() + i + 1,
			Person: newPerson(root, line.Name, line.Figure),
			Points: round(line.Rating.Value),
			Rating: line.Rating,
		})
		page.HasProvisional = page.HasProvisional || line.Rating.IsProvisional()
	}
	frame := s.newFrame(r, "Leaderboard", "The club's ratings: "+narrate.DescribeRules(rules)+".")
	return render(w, http.StatusOK, "leaderboard", frame, page)
}

// chooseRules returns the canonical name of the rule set that a visitor has asked for. If he has named none, that is
// the first under which anybody is rated.
func chooseRules(asked duel.Rules, rated []duel.Rules) (duel.Rules, error) {
	if asked == "" && len(rated) > 0 {
		return rated[0], nil
	}
	ruleset, err := rulesets.Parse(asked)
	if err != nil || ruleset.Options() != ruleset.Options().WithoutHouseRules() {
		return "", errUnratedRules
	}
	return ruleset.Name(), nil
}

// rulesWord returns a name for a rule set that is never empty.
func rulesWord(rules duel.Rules) string { return cmp.Or(string(rules), "classic") }

func rulesQuery(rules duel.Rules) url.Values { return url.Values{"rules": {rulesWord(rules)}} }

func leaderboardURL(root string, rules duel.Rules) string {
	return root + "leaderboard?" + rulesQuery(rules).Encode()
}
